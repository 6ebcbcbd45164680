// Changes of spelling and of endings, each as one finding.

const REFORM_SECTIONS = {
  spelling: [
    "Spelling reforms",
    "Learned from the corpus. The spellings of a word are counted as one word, and a change in its grammar must hold within a spelling. The charts show the share of the new spelling.",
  ],
  ending: [
    "Changes in endings",
    "One form takes the place of another in the same cell of a paradigm. The charts show the share of the new one.",
  ],
};

/** The CQP query for the old and the new forms in a reform's examples. */
function examplesQuery({ examples }) {
  const forms = examples.split(/, | → /).map((form) => form.replace(/[\\"|.*+?()[\]{}^$]/g, "\\$&"));
  return `[word="${forms.join("|")}" %c]`;
}

function reformChart(reform) {
  const points = reform.curve.map((row) => ({ ...row, step: periods.indexOf(row.period) }));
  const title = (d) => `${dashed(d.period)}\n${percent(d.share)} in the new way\nTexts: ${whole(d.texts)}`;
  const marks = () => [
    breakMarks(reform.change_at ? [reform.change_at] : [], true),
    Plot.line(points, { x: "step", y: "share", stroke: BLUE, strokeWidth: 1.6 }),
    Plot.dot(points, { x: "step", y: "share", r: "texts", fill: BLUE }),
    linesTargets(points, "share", (d) => ({ query: examplesQuery(reform), ...linesInPeriod(d) })),
    tips(points, "share", title),
  ];
  const y = { ...PERCENTS, ticks: 3, scale: { domain: [0, 1] } };
  return {
    height: 140,
    legend: [
      { label: "larger with more texts", colour: BLUE, shape: "dot" },
      breakKey(reform.change_at ? [reform.change_at] : []),
      GAP_KEY,
    ],
    rows: reform.curve,
    counts: `${counted(reform.tokens, "token")} of ${counted(reform.words, "word")}. Texts: ${points.map((d) => `${stretch(d)}: ${whole(d.texts)}`).join("; ")}.`,
    plot: (width) => ({ ...timeline(width, y, marks()), r: { range: [1, 5] } }),
  };
}

function reformSections() {
  return Object.entries(REFORM_SECTIONS).map(([kind, [title, note]]) => {
    const cards = meta.reforms
      .filter((reform) => reform.kind === kind)
      .map((reform) =>
        h(
          "div.card.reform",
          figure(`Share of the new ${kind}`, reformChart(reform), {
            subject: reform.change,
            heading: reform.change,
            hasLegend: false,
          }),
          h("p", reform.headline),
          reform.forms > 1 && h("p.note", reform.examples),
        ),
      );
    return cards.length > 0 && section(title, note, cardGrid(cards, "changes", 3));
  });
}
