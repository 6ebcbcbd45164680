// Building elements. Text only ever enters the page as text nodes and attribute values.

const isContent = (child) => child != null && child !== false && child !== "";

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
  return fill(element, children);
}

/** Give an element new children. Lists are flattened, and null and false are left out. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isContent));
  return element;
}

const section = (title, note, ...children) => h("section", h("h2", title), note && h("p.note", note), children);
const folding = (summary, ...children) => h("details", h("summary", summary), children);
const joined = (items, separator) => items.map((item, i) => [i > 0 && separator, item]);

/** Cards, of which all but the first few are folded away. */
function cardGrid(cards, noun, shown = 6) {
  const rest = cards.slice(shown);
  const more = rest.length > 0 && folding(`More ${noun} (${rest.length})`, h("div.grid", rest));
  return [h("div.grid", cards.slice(0, shown)), more];
}

/** A table from columns of [heading, row => cell, isNumber]. */
function table(columns, rows) {
  const align = (isNumber) => ({ class: isNumber && "number" });
  const headings = columns.map(([heading, , isNumber]) => h("th", { scope: "col", ...align(isNumber) }, heading));
  const cells = (row) => columns.map(([, cell, isNumber]) => h("td", align(isNumber), cell(row)));
  const body = rows.map((row) => h("tr", cells(row)));
  return h("div.scroll", { tabindex: 0 }, h("table", h("thead", h("tr", headings)), h("tbody", body)));
}

/** A labelled menu from [value, text] pairs. */
function menu(label, options, chosen, onchange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, items);
  return h("label.menu", h("span", label), select);
}

/** Let the browser save some text as a file. */
function saveFile(name, text, type) {
  const anchor = h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
