// The experiments against gold labels, and which categories carry the signal.

const METRICS = {
  spearman: "Spearman's ρ with the graded gold",
  accuracy: "Accuracy on the binary gold",
  f1: "F1 on the binary gold",
};

/** A row for each of {name, value, low, high, colour}, with a dot and its interval, or with a bar. */
function rowChart(rows, { bars, legend } = {}) {
  const y = (_, i) => i;
  const longest = d3.max(rows, (row) => row.name.length);
  const plot = (width) => ({
    marginLeft: Math.min(16 + 6.5 * longest, width / 2.2),
    marginRight: 54,
    marginTop: 4,
    marginBottom: 26,
    x: { zero: true, nice: true, label: null, ticks: 4, grid: true, tickSize: 0 },
    y: { type: "band", domain: rows.map(y), axis: null, padding: 0.3 },
    color: { type: "identity" },
    marks: [
      Plot.ruleX([0], { stroke: GREY }),
      Plot.ruleY(rows, { y, x1: "low", x2: "high", stroke: "colour", strokeWidth: 7, strokeOpacity: 0.22 }),
      bars
        ? Plot.barX(rows, { y, x: "value", fill: "colour" })
        : Plot.dot(rows, { y, x: "value", fill: "colour", r: 4.5 }),
      Plot.text(rows, {
        y,
        text: "name",
        frameAnchor: "left",
        textAnchor: "end",
        dx: -8,
        fontSize: 12,
        lineWidth: width / 28,
        textOverflow: "ellipsis",
      }),
      Plot.text(rows, { y, text: (row) => decimal(row.value), frameAnchor: "right", dx: 50, fontSize: 12 }),
    ],
  });
  return { height: 30 + 26 * rows.length, plot, legend };
}

const within = (name, between) => (between ? `${name}, ${between}` : name);

function experimentsPage() {
  const columns = [
    ["Experiment", (row) => row.experiment],
    ["Words scored", (row) => whole(row.scored), true],
    ["Changed", (row) => whole(row.changed), true],
    ["Also changed by default", (row) => whole(row.changed_in_default_too), true],
    ["Agreement with default", (row) => decimal(row.agreement), true],
    ["Settings", (row) => h("code", row.settings)],
  ];
  return [
    h("h1.small", "Experiments"),
    meta.evaluation.length > 0 && goldSection(),
    meta.importance.length > 0 && importanceSection(),
    meta.experiments.length > 0 &&
      section("What each found", "The other pages show the default.", h("div.card", table(columns, meta.experiments))),
  ];
}

function goldSection() {
  const charts = d3
    .flatGroup(
      meta.evaluation,
      (row) => row.metric,
      (row) => row.periods,
    )
    .map(([metric, between, rows]) => {
      const named = rows.map((row) => ({
        ...row,
        name: row.experiment,
        colour: row.experiment.startsWith("baseline") ? GREY : BLUE,
      }));
      const aside = h("span.quiet", `${[...new Set(d3.extent(rows, (row) => row.n))].join(" to ")} words`);
      return h("div.card", figure(within(METRICS[metric] ?? metric, between), rowChart(named), { aside }));
    });
  const columns = [
    ["Experiment", (row) => within(row.experiment, row.periods)],
    ["Metric", (row) => row.metric],
    ...["Value", "Low", "High"].map((name) => [name, (row) => decimal(row[name.toLowerCase()]), true]),
    ["Words", (row) => whole(row.n), true],
  ];
  return section(
    "Against gold labels",
    "Each dot is an experiment, with its 95% interval. Gold sets are small, so close figures may differ by chance.",
    h("div.grid.wide", charts),
    h("details", h("summary", "The figures as a table"), table(columns, meta.evaluation)),
  );
}

function importanceSection() {
  const groups = d3.group(meta.importance, (row) => within(row.experiment, row.periods));
  const grid = h("div.grid.wide");
  const legend = [{ label: "p < 0.05, not corrected for the number of categories", colour: BLUE }];
  function show(name) {
    const fits = meta.regression.filter(
      (row) => within(row.experiment, row.periods) === name && row.metric === "accuracy" && row.value != null,
    );
    const tested = fits.map((row) => `${decimal(row.value)} on ${row.tested_on.replace("_", "-")} words`).join(", ");
    const card = (title, key, colour, legend) => {
      const known = d3.sort(
        groups.get(name).filter((row) => row[key] != null),
        (row) => -Math.abs(row[key]),
      );
      const rows = d3
        .sort(known.slice(0, 15), (row) => -row[key])
        .map((row) => ({ name: row.category, value: row[key], colour: colour(row) }));
      const note = key === "weight" && tested && h("p.note", `Its accuracy is ${tested}.`);
      return rows.length
        ? [h("div.card", figure(title, rowChart(rows, { bars: true, legend }), { subject: name }), note)]
        : [];
    };
    grid.replaceChildren(
      ...card(METRICS.spearman, "spearman", (row) => (row.p != null && row.p < 0.05 ? BLUE : PALE), legend),
      ...card("Weight in a logistic regression on the binary gold", "weight", () => GREY),
    );
  }
  const names = [...groups.keys()];
  show(names[0]);
  const choice =
    names.length > 1 &&
    h(
      "div.filters",
      menu(
        "Experiment",
        names.map((name) => [name, name]),
        names[0],
        show,
      ),
    );
  return section(
    "Category importance",
    "How well each category's own score agrees with the gold labels: the fifteen strongest either way.",
    choice,
    grid,
  );
}
