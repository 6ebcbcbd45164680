// Changes of spelling and of endings, each as one finding.

const REFORM_SECTIONS = {
  spelling: [
    "Spelling reforms",
    "Learned from the corpus. The spellings of a word are counted as one word, and a change in its grammar must hold within a spelling.",
  ],
  ending: ["Changes in endings", "One form takes the place of another in the same cell of a paradigm."],
};

function reformChart(reform) {
  const points = reform.curve.map((row) => ({ ...row, step: periods.indexOf(row.period) }));
  const title = (d) => `${dashed(d.period)}\n${percent(d.share)} in the new way\nTexts: ${whole(d.texts)}`;
  const marks = () => [
    breakMarks(reform.change_at ? [reform.change_at] : [], true),
    Plot.line(points, { x: "step", y: "share", stroke: BLUE, strokeWidth: 1.6 }),
    Plot.dot(points, { x: "step", y: "share", r: "texts", fill: BLUE }),
    tips(points, "share", title),
  ];
  const y = { ...PERCENTS, ticks: 3, scale: { domain: [0, 1] } };
  return { height: 140, plot: (width) => ({ ...timeline(width, y, marks()), r: { range: [1, 5] } }) };
}

function reformSections() {
  return Object.entries(REFORM_SECTIONS).map(([kind, [title, note]]) => {
    const cards = meta.reforms
      .filter((reform) => reform.kind === kind)
      .map((reform) =>
        h(
          "div.card.reform",
          figure(reform.change, reformChart(reform)),
          h("p", reform.headline),
          reform.forms > 1 && h("p.note", reform.examples),
        ),
      );
    return cards.length > 0 && section(title, note, cardGrid(cards, "changes"));
  });
}
