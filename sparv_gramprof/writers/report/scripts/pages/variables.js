// The variables: a card for each, and a page with its curve, its groups and its sentences.

const variables = (await unpack("variables")).map((variable) => ({
  ...variable,
  ...Object.fromEntries(Object.entries(variable.tables).map(([name, columns]) => [name, rowsOf(columns)])),
}));
const variableLink = (variable, variant) =>
  link("variable", [["name", variable.name], ...(variant ? [["variant", variant]] : [])]);
const FITS = {
  fits: "fits",
  poor: "does not fit",
  flat: "may be flat",
  abrupt: "abrupt change",
  constant: "no variation",
  too_few: "too few texts",
  undated: "no dates",
};

/** The table of some curves, each named in its first column. */
function curveTable(rows, heading, name) {
  const estimate = (key, format) => (row) =>
    row[key] != null && [
      format(row[key]),
      " ",
      h("span.quiet", `(${format(row[`${key}_low`])} to ${format(row[`${key}_high`])})`),
    ];
  const columns = [
    [heading, name],
    ["Count", (row) => whole(row.count), true],
    ["Of", (row) => whole(row.total), true],
    ["Texts", (row) => whole(row.texts), true],
    ["p of change", (row) => chance(row.p), true],
    ["Midpoint", estimate("midpoint", d3.format(".0f")), true],
    ["Rate", estimate("rate", d3.format(".2f")), true],
    rows.some((row) => row.lead != null) && ["Years ahead", estimate("lead", d3.format(".0f")), true],
    ["Curve", (row) => [FITS[row.fit], row.midpoint_in_data === false && "; midpoint outside the data"], true],
  ];
  return h("div.card", table(columns.filter(Boolean), rows));
}

const measureOfVariant = (variable, variant) =>
  variable.is_frequency ? `“${variant}” per million tokens` : `Share of “${variant}”`;

function variableCard(variable) {
  const [{ variant, headline, cautions }] = variable.stories;
  const heading = h("a", { href: variableLink(variable) }, h("bdi.lemma", variable.name));
  const chart = curveChart(variable, variant, null, 150);
  return h(
    "div.card.finding",
    figure(measureOfVariant(variable, variant), chart, { subject: variable.name, heading, hasLegend: false }),
    h("p", headline),
    cautions.length > 0 && h("p.note", cautions.join(" ")),
  );
}

const VARIABLES_NOTE =
  "The constructions that the config asks about. Each dot is a text, the line is the fitted S-curve, and orange marks its midpoint.";
const variablesSection = () =>
  variables.length > 0 && section("Variables", VARIABLES_NOTE, cardGrid(variables.map(variableCard), "variables"));
const variablesPage = () => [
  h("h1", "Variables"),
  h("p.lede", VARIABLES_NOTE),
  h("div.grid", variables.map(variableCard)),
];

function variablePage(parameters) {
  const variable = variables.find(({ name }) => isEmbedded || name === parameters.get("name"));
  if (!variable) return [h("h1.small", `There is no variable “${parameters.get("name") ?? ""}” in this report`)];
  document.title = `${variable.name}: ${meta.title}`;
  const page = h("article");

  function show(wanted) {
    const { variant, headline, evidence, cautions } =
      variable.stories.find((story) => story.variant === wanted) ?? variable.stories[0];
    const options = variable.stories.map((story) => [story.variant, story.variant]);
    const aside = options.length > 1 && menu("Show", options, variant, choose);
    const chart = curveChart(variable, variant, null, 340);
    const parts = [
      h("div.title", h("h1", h("bdi.lemma", variable.name)), h("span.badge", "variable")),
      h("p.headline", headline),
      h(
        "div.lead",
        h("div.card.stage", figure(measureOfVariant(variable, variant), chart, { subject: variable.name, aside })),
        h(
          "aside.evidence",
          evidence.map((sentence) => h("p", sentence)),
          cautions.map((each) => h("p.caution", each)),
        ),
      ),
      ...(isEmbedded ? [] : [variantsSection(variable), groupsSection(variable, variant), matchesSection(variable)]),
    ];
    parts.splice(3, 0, server.variablePart?.(variable, variant));
    page.replaceChildren(...parts.map((part) => h("div.part", part)));
  }

  function choose(variant) {
    keepInAddress(variableLink(variable, variant));
    show(variant);
    page.querySelector("select").focus();
  }

  show(parameters.get("variant"));
  return [page];
}

function variantsSection(variable) {
  const rows = variable.rows.filter((row) => row.group == null);
  const byPeriod = d3.groups(
    variable.periods.filter((row) => row.group == null),
    (row) => row.period,
  );
  const amount = (row) =>
    row.share != null && (variable.is_frequency ? `${perMillion(row.share)} per million` : percent(row.share));
  const columns = [
    ["Period", ([period]) => dashed(period)],
    ...byPeriod[0][1].map(({ variant }, i) => [
      variant,
      ([, rows]) => [whole(rows[i].count), " ", h("span.quiet", amount(rows[i]))],
      true,
    ]),
  ];
  return section(
    "The variants",
    "The midpoint is the year in which a variant has half of the cases. The rate is in log-odds per century: at 4.4, " +
      "a change goes from 10% to 90% in a hundred years. The brackets hold 95% intervals.",
    curveTable(rows, "Variant", (row) => h("bdi", row.variant)),
    folding("Counts by period", table(columns, byPeriod)),
  );
}

function groupsSection(variable, variant) {
  const rows = variable.rows.filter((row) => row.variant === variant && row.group != null);
  if (!rows.length) return null;
  const subject = `${variable.name}, ${measureOfVariant(variable, variant)}`;
  const cards = rows.map(({ group }) =>
    h("div.card", figure(group, curveChart(variable, variant, group, 170), { subject, hasLegend: false })),
  );
  const together = groupCurves(rows, variable.is_frequency);
  if (together) cards.unshift(h("div.card", figure("The curves together", { ...together, height: 150 }, { subject })));
  return section(
    `“${variant}” by ${variable.by}`,
    "A group's lead is measured against the mean of the others, with one rate for all.",
    curveTable(rows, variable.by, (row) => h("bdi", row.group)),
    h("div.below", cardGrid(cards, "groups")),
  );
}

function matchesSection(variable) {
  const names = variable.rows.filter((row) => row.group == null).map((row) => row.variant);
  const asWritten = (texts) => h("p.query", h("code", { tabindex: 0 }, texts.join(", ")));
  const sides = names.map((variant) => {
    const lines = variable.examples.filter((row) => row.variant === variant);
    const query = variable.queries.find((row) => row.variant === variant);
    const written = Object.hasOwn(variable.variants, variant) && asWritten(variable.variants[variant]);
    const when = (row) => (row.year == null ? row.period : `${Math.floor(row.year)}`);
    return (
      (lines.length > 0 || written) &&
      h(
        "div.side",
        h(
          "h3",
          { "(none)": "No variant fits", "(several)": "Several variants fit" }[written ? "" : variant] ??
            h("bdi", variant),
        ),
        lines.map((row) => concordanceLine({ ...row, word: row.match, period: when(row) })),
        query?.url ? queryLine(query) : written,
      )
    );
  });
  const isQuoted = variable.examples.length > 0;
  return section(
    isQuoted ? "Sentences" : "Queries",
    isQuoted && "A sample from different times. variable_matches.tsv lists the matches.",
    variable.context.length > 0 && h("div.context", h("span.quiet", "Context"), asWritten(variable.context)),
    h("div.card.sides", sides),
  );
}
