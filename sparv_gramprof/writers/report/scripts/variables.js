// The variables: a card for each, and a page with its curve, its groups and its sentences.

const variables = (await unpack("variables")).map((variable) => ({
  ...variable,
  ...Object.fromEntries(Object.entries(variable.tables).map(([name, columns]) => [name, rowsOf(columns)])),
}));
const variableLink = (variable, variant) =>
  link("variable", [["name", variable.name], ...(variant ? [["variant", variant]] : [])]);
const ofSeries = (rows, variant, group) => rows.filter((row) => row.variant === variant && row.group === group);
const perMillion = (share) => d3.format(",.3~r")(share * 1e6);
const FITS = {
  fits: "fits",
  poor: "does not fit",
  flat: "may be flat",
  abrupt: "abrupt change",
  constant: "no variation",
  too_few: "too few texts",
  undated: "no dates",
};

/** Plot's options for an axis of years. */
function yearAxes(width, years, y, marks) {
  const [first, last] = d3.extent(years);
  const margin = (last - first) / 40 || 1;
  const ticks = Math.max(2, Math.min(width / 90, last - first));
  return {
    marginLeft: 42,
    marginRight: 14,
    marginTop: 18,
    marginBottom: 24,
    x: { domain: [first - margin, last + margin] },
    y: { nice: true, zero: true, ...y.scale },
    color: { type: "identity" },
    marks: [
      Plot.axisX({ ticks, tickFormat: d3.format("~f"), tickSize: 0, tickPadding: 8, label: null, fill: GREY }),
      Plot.axisY({ ticks: 4, tickFormat: y.format, tickSize: 0, label: null, fill: GREY }),
      Plot.gridY({ ticks: 4, stroke: PALE, strokeOpacity: 0.6 }),
      marks,
      Plot.ruleY([0], { stroke: GREY }),
    ],
  };
}

/** A dot is a text or, where those are too many, a year. */
const linesOfDot = ({ file, text, year }) => (file == null ? { year } : { file, text });

/** A dot for each text, the curve with its band, and the midpoint with its interval. */
function curveChart(variable, variant, group, height) {
  const [row] = ofSeries(variable.rows, variant, group);
  const isDated = row.fit !== "undated";
  const place = (d) => (isDated ? d.year : periods.indexOf(d.period));
  const dots = ofSeries(variable.texts, variant, group).map((d) => ({ ...d, x: place(d), share: d.count / d.total }));
  const band = ofSeries(variable.curves, variant, group);
  const pooled = isDated ? [] : ofSeries(variable.periods, variant, group).filter((d) => d.total);
  const midpoint = row.midpoint_in_data ? [row] : [];
  const all = variable.texts.filter((d) => d.variant === variant);
  const [first, last] = d3.extent(all, place);
  // A very short text can have any frequency, and would flatten all the others.
  const shares = all.map((d) => d.count / d.total);
  const usual = 1.5 * Math.max(d3.quantile(shares, 0.95), ...band.map((d) => d.share));
  const top = variable.is_frequency ? Math.min(usual || 1, d3.max(shares)) || 1e-6 : 1;
  const y = { format: variable.is_frequency ? perMillion : PERCENTS.format, scale: { domain: [0, top], clamp: true } };
  const amount = (d) => (variable.is_frequency ? `${perMillion(d.share)} per million` : percent(d.share));
  const when = (d) => (isDated ? Math.floor(d.year) : dashed(d.period));
  const title = (d) => `${d.text}\n${when(d)}\n${amount(d)}: ${whole(d.count)} of ${whole(d.total)}`;
  const marks = () => [
    Plot.areaY(band, { x: "year", y1: "low", y2: "high", fill: TINT, curve: "monotone-x" }),
    Plot.dot(dots, {
      x: "x",
      y: "share",
      r: "total",
      fill: BLUE,
      fillOpacity: 0.45,
      stroke: "white",
      strokeWidth: 0.6,
      ...linesLink((d) => ({ variable: variable.name, variant, group, period: d.period, ...linesOfDot(d) })),
    }),
    Plot.line(band, {
      x: "year",
      y: "share",
      stroke: INK,
      strokeWidth: 2,
      curve: "monotone-x",
      strokeDasharray: row.fit === "poor" ? "5 4" : null,
    }),
    Plot.line(pooled, { x: place, y: "share", stroke: INK, strokeWidth: 2 }),
    Plot.ruleY(midpoint, {
      y: () => 0.5,
      x1: (d) => Math.max(d.midpoint_low, first),
      x2: (d) => Math.min(d.midpoint_high, last),
      stroke: RED,
      strokeWidth: 3,
    }),
    Plot.ruleX(midpoint, { x: "midpoint", stroke: RED, strokeWidth: 1.2, strokeDasharray: "2 3" }),
    Plot.text(midpoint, {
      x: "midpoint",
      text: (d) => d.midpoint.toFixed(0),
      frameAnchor: "top",
      dy: -16,
      fill: RED,
      fontWeight: 600,
    }),
    Plot.tip(dots, Plot.pointer({ x: "x", y: "share", title })),
  ];
  return {
    height,
    legend: [
      {
        label: `${variable.is_pooled ? "texts of one date together" : "texts"}, by size${d3.max(shares) > top ? " (outliers at the top edge)" : ""}`,
        colour: BLUE,
        shape: "ring",
      },
      band.length && {
        label: row.fit === "poor" ? "S-curve, which does not fit" : "S-curve",
        colour: INK,
        shape: row.fit === "poor" ? "dashes" : "line",
      },
      band.length && { label: "95% band", colour: TINT },
      pooled.length && { label: "whole period", colour: INK, shape: "line" },
      midpoint.length && { label: "midpoint, with 95% interval", colour: RED, shape: "line" },
    ].filter(Boolean),
    plot: (width) => ({
      r: { domain: [0, d3.max(all, (d) => d.total)], range: [1.5, Math.min(height / 34, width / 50) + 2] },
      ...(isDated ? yearAxes(width, [first, last], y, marks()) : timeline(width, y, marks())),
    }),
  };
}

/** The curves of some groups in one chart. Two points fix a logistic curve. */
function groupCurves(rows, isFrequency) {
  const fitted = rows.filter((row) => row.first_share != null).slice(0, PALETTE.length);
  const logit = (share) => Math.log(Math.max(share, 1e-12) / Math.max(1 - share, 1e-12));
  const points = fitted.flatMap((row, i) => {
    const fromEnd = Math.abs(logit(row.first_share)) < Math.abs(logit(row.last_share)) ? "first" : "last";
    const at = (year) => logit(row[`${fromEnd}_share`]) + (row.rate * (year - row[`${fromEnd}_year`])) / 100;
    const years = d3.quantize(d3.interpolate(row.first_year, row.last_year), 50);
    return years.map((year) => ({ year, share: 1 / (1 + Math.exp(-at(year))), colour: PALETTE[i] }));
  });
  const y = isFrequency ? { format: perMillion } : { ...PERCENTS, scale: { domain: [0, 1] } };
  const line = () => Plot.line(points, { x: "year", y: "share", z: "colour", stroke: "colour", strokeWidth: 2.2 });
  return (
    fitted.length > 0 && {
      height: 240,
      legend: fitted.map((row, i) => ({ label: row.group, colour: PALETTE[i], shape: "line" })),
      plot: (width) =>
        yearAxes(
          width,
          d3.map(points, (d) => d.year),
          y,
          line(),
        ),
    }
  );
}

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
  return h(
    "a.card.finding",
    { href: variableLink(variable) },
    h("h3", h("bdi.lemma", variable.name), h("span.tag", variant)),
    figure(headline, curveChart(variable, variant, null, 150), { bare: true }),
    h("p", headline),
    cautions.length > 0 && h("p.note", cautions.join(" ")),
  );
}

const VARIABLES_NOTE = "The constructions that the config asks about. Each dot is a text.";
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
    if (!isEmbedded) history.replaceState(null, "", variableLink(variable, variant));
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
    h("details", h("summary", "Counts by period"), table(columns, byPeriod)),
  );
}

function groupsSection(variable, variant) {
  const rows = variable.rows.filter((row) => row.variant === variant && row.group != null);
  if (!rows.length) return null;
  const subject = `${variable.name}, ${measureOfVariant(variable, variant)}`;
  const cards = rows.map(({ group }) =>
    h("div.card", figure(group, { ...curveChart(variable, variant, group, 170), legend: [] }, { subject })),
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

/** On a word's page: its finding's curve in each group of texts. */
function wordGroupsSection(word) {
  const rows = word.word_curves;
  if (!rows.length) return null;
  const chart = groupCurves(rows, false);
  return section(
    `By ${meta.settings.by}`,
    rows[0].sentences,
    curveTable(rows, meta.settings.by, (row) => h("bdi", row.group)),
    chart && h("div.card.below", figure(measureOf(rows[0]), chart, { subject: fullName(word) })),
  );
}
