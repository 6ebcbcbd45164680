// The overview's background: the drift of word classes, the size of the periods, and the settings.

function driftSection() {
  if (!meta.has_classes) return null;
  const cards = meta.shifts.map((shift) => {
    const members = `all ${meta.classes[shift.pos] ?? shift.pos}`;
    const chart = driftChart(shift, classShares(shift.pos, shift), members);
    const options = { subject: capital(members), heading: `${shift.pos}, ${tag(shift)}`, hasLegend: false };
    return h("div.card", figure(measureOf(shift), chart, options), h("p", shift.headline));
  });
  const note = cards.length
    ? "The largest shifts of whole word classes between the two halves of the corpus. They are not tested, and they carry many words with them."
    : "No large word class shifts by two points or more between the two halves of the corpus.";
  return section("Drift of word classes", note, cardGrid(cards, "shifts", 3));
}

const COVERAGES = { lemma_coverage: "a lemma", feature_coverage: "features", parse_coverage: "a parse" };

function corpusSection() {
  const tokens = ["Tokens", sizeChart("tokens", (row) => row.tokens, GREY)];
  const cardsOf = (charts) =>
    h(
      "div.grid",
      d3.map(charts.filter(Boolean), (each) => h("div.card", figure(...each))),
    );
  if (!meta.has_sentences) {
    const note = "The profiles were counted elsewhere, so nothing is known of the texts or of other words' tokens.";
    return section("The corpus", note, cardsOf([tokens]));
  }
  const isDated = periods.length > 2 && Object.keys(meta.dated).length > 0;
  const dated = isDated && [
    "Words whose main change is dated here",
    sizeChart("words", (row) => meta.dated[row.period] ?? 0),
  ];
  const ranges = Object.entries(COVERAGES).map(([key, name]) => {
    const ends = d3.extent(meta.periods, (row) => row[key]).map(percent);
    return `${[...new Set(ends)].join(" to ") || "none"} have ${name}`;
  });
  const columns = [
    ["Period", (row) => dashed(row.period)],
    ...["Texts", "Tokens", "Units"].map((name) => [name, (row) => whole(row[name.toLowerCase()]), true]),
    ...Object.entries(COVERAGES).map(([key, name]) => [`With ${name}`, (row) => percent(row[key]), true]),
  ];
  return section(
    "The corpus",
    `Results lean on the periods with most text. Of a period's tokens, ${ranges[0]}, ${ranges[1]} and ${ranges[2]}.`,
    cardsOf([tokens, ["Texts", sizeChart("texts", (row) => row.texts, GREY)], dated]),
    folding("Sizes and coverage as a table", table(columns, meta.periods), h("p.note", `Units: ${TERMS.Units}`)),
  );
}

function aboutSection() {
  const columns = [
    ["Option", ([key]) => h("code", key)],
    ["Value", ([, value]) => value],
  ];
  return section(
    "About this report",
    meta.omitted,
    folding(["Settings ", h("code", meta.signature)], table(columns, Object.entries(meta.settings))),
    folding("Licences of the chart library and the fonts", h("pre", document.getElementById("licences").textContent)),
  );
}
