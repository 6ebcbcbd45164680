// The concordance. All that chooses and sorts the lines is in the address, so a page of them can be bookmarked.

const LINE_COLUMNS = ["left", "match", "right", "cut", "period", "year", "text", "file", "sentence_id", "position"];
const SAMPLE_SIZES = [20, 50, 100, 200, 500, 1000];
const MOST_TAB_STOPS = 60;

function linesAddress(choice) {
  const pairs = Object.entries(choice).flatMap(([key, value]) => [value].flat().map((each) => [key, each]));
  return link(
    "lines",
    pairs.filter(([, value]) => value != null),
  );
}

/** Say in words which lines are chosen. */
function linesTitle(parameters) {
  const { lemma, pos, variable, variant, group, query, word_class, word_group, value, category, ...where } =
    Object.fromEntries(parameters);
  const subject = [
    lemma && fullName({ lemma, pos }),
    variable,
    query,
    word_class && `all ${meta.classes[word_class] ?? word_class}`,
    word_group && `the words of group ${word_group}`,
  ].find(Boolean);
  const conditions = [
    value?.replace("=", " = "),
    category && `other values of ${category}`,
    variant,
    group,
    where.text ?? where.year,
    where.period && [where.period, where.until].filter(Boolean).map(dashed).join(" to "),
  ];
  return [subject ?? "all tokens", ...conditions.filter(Boolean)].join(" · ");
}

if (session.has_lines) {
  const parametersOf = (choice) => new URLSearchParams(linesAddress(choice).split("?")[1]);
  server.linesLink = (choose) => ({
    href: (d) => linesAddress(choose(d)),
    ariaLabel: (d) => `Lines: ${linesTitle(parametersOf(choose(d)))}`,
  });
  server.pages.push(["lines", linesPage]);
  server.tabs.push(["lines", "Lines"]);
  // The keyboard passes over a chart with very many links. The menus of the concordance reach the same lines.
  addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    for (const plot of document.querySelectorAll(".plot")) {
      const links = plot.querySelectorAll("a");
      if (links.length > MOST_TAB_STOPS) for (const each of links) each.setAttribute("tabindex", -1);
    }
  });
}

function linesSearchForm(parameters) {
  const kinds = [
    ["lemma", "a lemma, in all its forms"],
    ["query", "a phrase, CQP or Grew"],
  ];
  const kind = h(
    "select",
    kinds.map(([value, text]) => h("option", { value, selected: parameters.has(value) }, text)),
  );
  const input = textInput("typed", parameters.get("query") ?? parameters.get("lemma"), { required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    // The same word again keeps its part of speech, value and period.
    const typed = input.value.trim();
    if (typed !== parameters.get(kind.value)) location.hash = linesAddress({ [kind.value]: typed });
  };
  const fields = [formField("Find", kind), formField("Lemma or query", input), h("button.button", "Show lines")];
  return h("form.filters.lines-search", { onsubmit }, fields);
}

async function linesPage(parameters) {
  if (!parameters.size) {
    const examples = ['[lemma="arm" & feats contains "Number=Plur"]', 'pattern { V [upos=VERB]; V -[obj]-> N }'];
    return [
      h("h1.small", "Lines"),
      h("p.lede", "Choose a dot or a bar in any chart to see the sentences behind it, or search the corpus."),
      linesSearchForm(parameters),
      h("p.note", "In CQP: ", h("code", examples[0]), ". In Grew: ", h("code", examples[1]), "."),
    ];
  }
  const [heading, controls, results] = [h("h1.small"), h("div.filters"), h("div.lines-results")];
  const status = h("p.count", { role: "status" });
  const word = parameters.has("lemma") && findWord(parameters.get("lemma"), parameters.get("pos"));
  const details = word && (await detailsOf(word).catch(() => null));
  const variable = variables.find(({ name }) => name === parameters.get("variable"));
  let latest;

  async function change(values) {
    for (const [key, value] of Object.entries({ page: null, ...values }))
      value ? parameters.set(key, value) : parameters.delete(key);
    keepInAddress(link("lines", parameters));
    await load();
  }

  async function load() {
    const title = linesTitle(parameters);
    heading.replaceChildren("Lines: ", h("bdi", title));
    document.title = `${title}: ${meta.title}`;
    status.textContent = "Searching…";
    results.ariaBusy = true;
    const asked = (latest = askServer("lines", parameters).catch((error) => error));
    const answer = await asked;
    if (asked !== latest) return;
    const focused = document.activeElement.dataset?.control;
    const isFailure = answer instanceof Error;
    fill(controls, linesMenus(parameters, answer, details, variable, change), status);
    status.textContent = isFailure ? "" : linesCount(answer);
    fill(results, isFailure ? failureNote(answer) : linesResults(answer, parameters, change));
    results.ariaBusy = false;
    if (focused) document.querySelector(`[data-control="${focused}"]`)?.focus();
  }

  load();
  const back = (details && link("word", naming(word))) || (variable && variableLink(variable));
  return [
    h("div.title", heading, back && h("div.tools", h("a.button", { href: back }, "Its page"))),
    !variable && linesSearchForm(parameters),
    controls,
    results,
  ];
}

const linesCount = ({ listed, total }) =>
  (listed < total ? `A random sample of ${whole(listed)} of ` : "") + counted(total, "line");

/** The menus that narrow, sample and sort. Each keeps the focus when the page is filled again. */
function linesMenus(parameters, answer, word, variable, change) {
  const choice = (label, key, none, options, also = () => ({})) => {
    const chosen = parameters.get(key) ?? "";
    const all = [["", none], ...options];
    if (!all.some(([value]) => value === chosen)) all.push([chosen, chosen]);
    const element = menu(label, all, chosen, (value) => change({ [key]: value, ...also(value) }));
    element.querySelector("select").dataset.control = key;
    return all.length > 1 && element;
  };
  const pairs = (values) => [...new Set(values)].filter((value) => value != null).map((value) => [value, value]);
  const named = periods.map((period) => [period, dashed(period)]);
  const values = (word?.series ?? []).filter((row) => row.value != null);
  const columns = (answer.columns ?? []).filter((name) => !LINE_COLUMNS.includes(name) && name !== "date");
  const sorts = [["left", "words before"], ["match", "the hit"], ["right", "words after"], ...pairs(["text", ...columns])];
  const later = named.slice(periods.indexOf(parameters.get("period")) + 1);
  return [
    choice(
      "Value",
      "value",
      parameters.has("category") ? "other values" : "any",
      values.map((row) => [`${row.category}=${row.value}`, tag(row)]),
      () => ({ category: null, without: null }),
    ),
    choice("Variant", "variant", "any", pairs(variable?.rows.map((row) => row.variant) ?? [])),
    choice("Group", "group", "any", pairs(variable?.rows.map((row) => row.group) ?? [])),
    choice("Period", "period", "all", named, () => ({ until: null, text: null, file: null, year: null })),
    parameters.has("period") && choice("Until", "until", "its end", later),
    choice("Text", "text", "all", [], () => ({ file: null })),
    choice("Year", "year", "all", []),
    choice("Sample", "sample", "all lines", pairs(SAMPLE_SIZES.map(String))),
    choice("Sort by", "sort", "date", sorts, () => ({ order: null })),
    choice("Order", "order", "ascending", pairs(["descending"])),
  ];
}

function linesResults(answer, parameters, change) {
  const notes = answer.notes.map((note) => h("p.caution", note));
  const pages = Math.ceil(answer.listed / answer.size);
  const page = Math.max(+parameters.get("page") || 1, 1);
  const turn = (control, text, to) => {
    const isThere = to >= 1 && to <= pages && to !== page;
    const onclick = () => isThere && change({ page: to }).then(() => scrollTo(0, 0));
    return h("button.button", { onclick, "aria-disabled": !isThere && "true", "data-control": control }, text);
  };
  const file = (ending, text) => h("a.button", { href: `lines.${ending}?${parameters}`, download: true }, text);
  const onclick = () => change({ seed: `${Math.floor(Math.random() * 1e6)}` });
  const tools = h(
    "div.lines-tools",
    pages > 1 && [
      turn("previous", "← Previous", Math.min(page - 1, pages)),
      h("span.quiet", `Page ${whole(page)} of ${whole(pages)}`),
      turn("next", "Next →", page + 1),
    ],
    h("span.gap"),
    answer.listed < answer.total && h("button.button", { onclick, "data-control": "seed" }, "Another sample"),
    file("tsv", "Download TSV"),
    answer.listed <= answer.most_in_workbook && file("xlsx", "Download Excel"),
  );
  if (!answer.listed) return [...notes, h("p.note", "No token fits this choice.")];
  const rows = answer.rows.map((row) => Object.fromEntries(d3.zip(answer.columns, row)));
  return [...notes, tools, h("div.card.flush", kwicTable(rows, parameters, change))];
}

function kwicTable(rows, parameters, change) {
  const sorted = parameters.get("sort") ?? "date";
  const order = parameters.get("order") ?? "ascending";
  const heading = ([key, title]) => {
    const reverses = key === sorted && order === "ascending";
    const onclick = () => change({ sort: key === "date" ? null : key, order: reverses && "descending" });
    const button = h("button", { onclick, "data-control": `by-${key}` }, title);
    return h(`th.${key}`, { scope: "col", "aria-sort": key === sorted && order }, button);
  };
  const titles = { date: "Date", left: "Before", match: "Hit", right: "After", text: "Text" };
  const head = h("thead", h("tr", Object.entries(titles).map(heading)));
  const further = Object.keys(rows[0] ?? {}).includes(sorted) && !(sorted in titles) && sorted;
  return h(
    "table.kwic",
    head,
    rows.map((row) => kwicLine(row, further)),
  );
}

/** One line, which opens to show the whole sentence and all that is known about it. */
function kwicLine(row, further) {
  const facts = Object.entries(row).filter(([name, value]) => value != null && !LINE_COLUMNS.slice(0, 4).includes(name));
  const cut = (side) => [side, "both"].includes(row.cut) && " … ";
  const opened = h(
    "tr.whole",
    { hidden: true },
    h(
      "td",
      { colspan: 5 },
      h("blockquote", h("p", { dir: "auto" }, cut("left"), row.left, " ", h("mark", row.match), " ", row.right, cut("right"))),
      h(
        "dl",
        facts.map(([name, value]) => h("div", h("dt", name), h("dd", `${value}`))),
      ),
    ),
  );
  const onclick = () => (button.ariaExpanded = !(opened.hidden = !opened.hidden));
  const button = h("button", { "aria-expanded": "false" }, h("mark", h("bdi", row.match)));
  const source = further ? row[further] : row.text;
  const line = h(
    "tr.line",
    { onclick },
    h("td.date", `${row.year ?? dashed(row.period)}`),
    h("td.left", h("bdi", row.left)),
    h("td.match", button),
    h("td.right", h("bdi", row.right)),
    h("td.text", { title: source }, source),
  );
  return h("tbody", line, opened);
}
