// The experiments against gold labels, and which categories carry the signal.

const METRICS = {
  spearman: "Spearman's ρ with the graded gold",
  accuracy: "Accuracy on the binary gold",
  f1: "F1 on the binary gold",
};
const [MOST_CHARTED, MOST_CATEGORIES] = [12, 15];

const within = (name, between) => (between ? `${name}, ${between}` : name);
const isBaseline = (row) => row.experiment.startsWith("baseline:");
const bestFirst = (rows, key) => d3.sort(rows, (row) => -(row[key] ?? -Infinity));
const bestBadge = () => h("span.badge.best", "best");

async function experimentsPage() {
  const packed = await unpack("experiments");
  const { experiments, evaluation, importance, regression } = Object.fromEntries(
    Object.entries(packed).map(([name, columns]) => [name, rowsOf(columns)]),
  );
  const metrics = Object.keys(METRICS).filter((metric) => experiments.some((row) => row[metric] != null));
  return [
    h("h1.small", "Experiments"),
    metrics.length > 0 && experiments.length > 1 && bestSettings(experiments, metrics),
    evaluation.length > 0 && goldSection(evaluation),
    importance.length > 0 && importanceSection(importance, regression),
    experiments.length > 0 && settingsSection(experiments, metrics),
  ];
}

function bestSettings(experiments, metrics) {
  const sentences = metrics.map((metric) => {
    const [best, ...rest] = bestFirst(experiments, metric);
    const ties = rest.filter((row) => row[metric] === best[metric]).length;
    const result = ` reaches ${decimal(best[metric])}${ties ? `, as ${ties > 1 ? "do" : "does"} ${counted(ties, "other")}` : ""}`;
    return h("li", `${METRICS[metric]}: `, h("strong", best.experiment), result, ". ", h("code", best.settings));
  });
  return [
    h("p.lede", `The best of ${counted(experiments.length, "setting")}:`),
    h("ul.best-settings", sentences),
    h("p.note", "The best of many settings owes some of its lead to chance, and will do less well on other words."),
  ];
}

/** The best experiments on one metric, with the default and the baselines. The CSV has them all. */
function metricCard([metric, between, rows]) {
  const sorted = bestFirst(rows, "value");
  const tried = sorted.filter((row) => !isBaseline(row));
  const isBest = (row) => tried.length > 1 && !isBaseline(row) && row.value != null && row.value === tried[0].value;
  const leading = new Set(tried.slice(0, MOST_CHARTED));
  const charted = sorted.filter((row) => leading.has(row) || isBaseline(row) || row.experiment === "default");
  const named = charted.map((row) => ({
    ...row,
    name: isBest(row) ? `${row.experiment} (best)` : row.experiment,
    colour: isBaseline(row) ? GREY : isBest(row) ? RED : BLUE,
  }));
  const legend = [
    tried.some(isBest) && { label: "best", colour: RED, shape: "dot" },
    { label: "experiment", colour: BLUE, shape: "dot" },
    sorted.some(isBaseline) && { label: "baseline", colour: GREY, shape: "dot" },
    { label: "95% interval", colour: TINT },
  ];
  const size = `${[...new Set(d3.extent(rows, (row) => row.n))].join(" to ")} words`;
  const omitted =
    charted.length < rows.length
      ? `These are the best ${MOST_CHARTED} of ${whole(tried.length)} experiments, with the default and the baselines.`
      : "";
  const chart = { ...rowChart(named, { legend, counts: `Measured on ${size}. ${omitted}` }), rows: sorted };
  return h(
    "div.card",
    figure(within(METRICS[metric] ?? metric, between), chart, { aside: h("span.quiet", size) }),
    omitted && h("p.note", `${omitted} The CSV and the table below have them all.`),
  );
}

function goldSection(evaluation) {
  const groups = d3.flatGroup(
    evaluation,
    (row) => row.metric,
    (row) => row.periods,
  );
  const columns = [
    ["Experiment", (row) => within(row.experiment, row.periods)],
    ["Metric", (row) => row.metric],
    ...["Value", "Low", "High"].map((name) => [name, (row) => decimal(row[name.toLowerCase()]), true]),
    ["Words", (row) => whole(row.n), true],
  ];
  const rows = groups.flatMap(([, , each]) => bestFirst(each, "value"));
  return section(
    "Against gold labels",
    "Gold sets are small, so close figures may differ by chance.",
    h("div.grid.wide", groups.map(metricCard)),
    folding(`All figures as a table (${whole(rows.length)})`, table(columns, rows)),
  );
}

/** The categories with the largest `key`, either way, as bars. */
function importanceCard(title, key, rows, { subject, colour, legend, note }) {
  const known = d3.sort(
    rows.filter((row) => row[key] != null),
    (row) => -Math.abs(row[key]),
  );
  if (!known.length) return null;
  const charted = bestFirst(known.slice(0, MOST_CATEGORIES), key);
  const named = charted.map((row) => ({ name: row.category, value: row[key], colour: colour(row) }));
  const counts = `The ${charted.length} strongest of ${known.length} categories.`;
  const chart = { ...rowChart(named, { hasBars: true, legend, counts }), rows: known };
  return h("div.card", figure(title, chart, { subject }), h("p.note", counts, " ", note));
}

function importanceSection(importance, regression) {
  const groups = d3.group(importance, (row) => within(row.experiment, row.periods));
  const grid = h("div.grid.wide");
  function show(subject) {
    const accuracies = regression
      .filter(
        (row) => within(row.experiment, row.periods) === subject && row.metric === "accuracy" && row.value != null,
      )
      .map((row) => `${decimal(row.value)} on ${row.tested_on.replace("_", "-")} words`);
    const correlations = importanceCard(METRICS.spearman, "spearman", groups.get(subject), {
      subject,
      colour: (row) => (row.p != null && row.p < 0.05 ? BLUE : PALE),
      legend: [
        { label: "p < 0.05, not corrected for the number of categories", colour: BLUE },
        { label: "could be chance", colour: PALE },
      ],
    });
    const weights = importanceCard(
      "Weight in a logistic regression on the binary gold",
      "weight",
      groups.get(subject),
      {
        subject,
        colour: () => GREY,
        note: accuracies.length > 0 && `The regression's accuracy is ${accuracies.join(", ")}.`,
      },
    );
    fill(grid, correlations, weights);
  }
  const names = [...groups.keys()];
  show(names[0]);
  const choice = names.length > 1 && h("div.filters", menu("Experiment", plainOptions(names), names[0], show));
  return section(
    "Category importance",
    "How well each category's own score agrees with the gold labels.",
    choice,
    grid,
  );
}

function settingsSection(experiments, metrics) {
  const metricColumn = (metric) => {
    const best = experiments.length > 1 ? d3.max(experiments, (row) => row[metric]) : undefined;
    return [metric, (row) => [row[metric] === best && bestBadge(), " ", decimal(row[metric])], true];
  };
  const columns = [
    ["Experiment", (row) => row.experiment],
    ...metrics.map(metricColumn),
    ["Words scored", (row) => whole(row.scored), true],
    ["Changed", (row) => whole(row.changed), true],
    ["Also by default", (row) => whole(row.changed_in_default_too), true],
    ["Agreement", (row) => decimal(row.agreement), true],
    ["Settings", (row) => h("code", row.settings)],
  ];
  const order = metrics.length ? `sorted by ${metrics[0]}` : "in the order of the config";
  return section(
    "What each found",
    `All ${counted(experiments.length, "setting")}, ${order}. Agreement is the rank correlation of the scores with those of the default, which the other pages show.`,
    h("div.card.experiments", table(columns, metrics.length ? bestFirst(experiments, metrics[0]) : experiments)),
  );
}
