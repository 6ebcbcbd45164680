// Building elements and writing numbers. Text only ever enters the page as text nodes and attribute values.

/** Make an element from "tag.class.class", optional attributes and listeners (onclick), and children. */
function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(children.shift())) {
      if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
      else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
    }
  }
  element.append(...children.flat(3).filter((child) => child != null && child !== false && child !== ""));
  return element;
}

const section = (title, note, ...children) => h("section", h("h2", title), note && h("p.note", note), children);

/** Cards, of which all but the first six are folded away. */
function cardGrid(cards, noun) {
  const rest = cards.slice(6);
  const more = rest.length > 0 && h("details", h("summary", `More ${noun} (${rest.length})`), h("div.grid", rest));
  return [h("div.grid", cards.slice(0, 6)), more];
}

/** A table from columns of [heading, row => cell, isNumber]. */
function table(columns, rows) {
  const align = (isNumber) => ({ class: isNumber && "number" });
  const head = h(
    "tr",
    columns.map(([heading, , isNumber]) => h("th", { scope: "col", ...align(isNumber) }, heading)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      columns.map(([, cell, isNumber]) => h("td", align(isNumber), cell(row))),
    ),
  );
  return h("div.scroll", { tabindex: 0 }, h("table", h("thead", head), h("tbody", body)));
}

/** A labelled menu from [value, text] pairs. */
function menu(label, options, chosen, onchange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, items);
  return h("label.menu", h("span", label), select);
}

const orBlank = (format) => (value) => (value == null ? "" : format(value));
const whole = orBlank(d3.format(",d"));
const percent = orBlank(d3.format(".0%"));
const decimal = orBlank((value) => (value > 0 && value < 0.0005 ? "<0.001" : d3.format(".3f")(value)));
const chance = orBlank((value) => (value < 0.001 ? value.toExponential(0) : value.toFixed(3)));
const dashed = (period) => period?.replace(/^(\d{3,4})-(?:\d{3,4} to \d{3,4}-)?(\d{3,4})$/, "$1–$2");
const tag = (row) => (row.category == null ? "" : `${row.category} = ${row.value}`);
const link = (page, parameters = []) => `#/${page}?${new URLSearchParams(parameters)}`.replace(/\?$/, "");
const naming = (word) => [
  ["lemma", word.lemma],
  ["pos", word.pos ?? ""],
];
const wordName = (word) => [h("bdi.lemma", word.lemma), word.pos && " ", word.pos && h("span.pos", word.pos)];
const fullName = (word) => (word.pos ? `${word.lemma} (${word.pos})` : word.lemma);
