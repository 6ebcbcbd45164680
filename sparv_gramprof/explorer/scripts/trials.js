// Trying a variable. It lasts until the server stops, and its page gives the lines to put in the config.

function keepTrial(page) {
  const tables = Object.entries(page.tables).map(([name, columns]) => [name, rowsOf(columns)]);
  const place = variables.findIndex(({ name }) => name === page.name);
  variables[place < 0 ? variables.length : place] = { ...page, ...Object.fromEntries(tables) };
}

function trialPage(parameters) {
  const model = variables.find(({ name }) => name === parameters.get("from"));
  const variantRow = ([name, texts] = ["", []]) =>
    h(
      "div.filters",
      formField("Variant", textInput("variant", name)),
      formField("Its words or query", textInput("query", texts.join(", "))),
    );
  const rows = h("div", model ? Object.entries(model.variants).map(variantRow) : [variantRow(), variantRow()]);
  const addRow = () => rows.appendChild(variantRow()).querySelector("input").focus();
  const status = h("div", { role: "status" });

  async function onsubmit(event) {
    event.preventDefault();
    status.replaceChildren(h("p.note", "Counting…"));
    try {
      const page = await askServer("trial", [], new FormData(event.target));
      keepTrial(page);
      location.hash = variableLink(page);
    } catch (error) {
      status.replaceChildren(failureNote(error));
    }
  }

  const name = model && (model.trial ? model.name : `${model.name} 2`);
  const context = "A query for every place where the choice arises. Each variant then says which of those it has.";
  const by = "An attribute of the texts, such as genre, or of a token that the query names, such as V.lemma.";
  const trials = variables.filter((variable) => variable.trial);
  return [
    h("h1.small", "Try a variable"),
    h(
      "p.lede",
      "A variable is a choice between ways of saying the same thing. Give each variant some words with commas " +
        "between them, a CQP query or a Grew request. A single variant gives its frequency.",
    ),
    h(
      "form.card.trial",
      { onsubmit },
      formField("Name", textInput("name", name, { required: true })),
      rows,
      h("p", h("button.button", { type: "button", onclick: addRow }, "Add a variant")),
      formField("Context (optional)", textInput("context", model?.context.join(", ")), context),
      formField("Divide by (optional)", textInput("by", model?.by), by),
      h("p", h("button.button", "Count it")),
      status,
    ),
    trials.length > 0 && section("Tried so far", null, h("div.grid", trials.map(variableCard))),
  ];
}

server.variablePart = (variable, variant) => {
  const { name, trial } = variable;
  const tools = h(
    "p",
    session.has_lines && h("a.button", { href: linesAddress({ variable: name, variant }) }, `All lines of “${variant}”`),
    " ",
    h("a.button", { href: link("try", { from: name }) }, "Try a change to it"),
  );
  const keeping = trial && [
    trial.notes.map((note) => h("p.caution", note)),
    h("p", `This variable is only being tried. To keep it, put these lines under “${trial.under}:” in config.yaml.`),
    copyable(trial.config, "Copy for the config"),
  ];
  return h("div.card.below", tools, keeping);
};

session.trials.forEach(keepTrial);
server.pages.push(["try", trialPage]);
server.tabs.push(["try", "Try a variable"]);
