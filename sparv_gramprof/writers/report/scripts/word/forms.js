// A word's frequency and its forms.

const FEW_FORMS = "#e6f1f8";

/** Each form's share of the word's tokens in each period. A change of spelling shows as one row giving way to another. */
function formsChart(word) {
  const [{ period, count }] = word.frequencies;
  const series = word.forms.map(({ form, ...row }, y) =>
    period.map((step, i) => ({ step, y, form, count: row.count[row.period.indexOf(step)] ?? 0, total: count[i] })),
  );
  const cells = series.flatMap(pooled).filter((d) => d.count);
  const rows = d3.range(word.forms.length);
  const names = word.forms.map(({ form }) => (form.length > 18 ? `${form.slice(0, 17)}…` : form));
  const left = 18 + 7 * d3.max(names, (name) => name.length);
  const plot = (width) => {
    const { x, marks } = timeline(width - left, {}, null);
    const box = { x1: (d) => d.step - 0.5, x2: (d) => d.last + 0.5, y1: (d) => d.y - 0.5, y2: (d) => d.y + 0.5 };
    const room = (width - left - 52) / periods.length;
    return {
      x,
      marginLeft: left,
      marginRight: 48,
      marginTop: 8,
      marginBottom: 24,
      y: { domain: [rows.length - 0.5, -0.5], axis: null },
      color: { type: "sqrt", domain: [0, 1], range: [FEW_FORMS, BLUE], interpolate: "lab" },
      marks: [
        marks[0],
        gapMarks(rows.length > 2 ? room : 0),
        Plot.rect(cells, {
          ...box,
          fill: "share",
          inset: 0.75,
          title: (d) => `${d.form}\n${described(d)}`,
          ...linesLink((d) => ({ ...linesOfWord(word, d), value: `word=${d.form}` })),
        }),
        room > 44
          ? Plot.text(cells, {
              x: "step",
              y: "y",
              text: (d) => whole(d.count),
              fill: (d) => (d.share > 0.5 ? "white" : INK),
            })
          : null,
        Plot.text(rows, {
          y: (i) => i,
          text: (i) => names[i],
          frameAnchor: "left",
          textAnchor: "end",
          dx: -8,
          fontSize: 12,
        }),
        Plot.text(rows, {
          y: (i) => i,
          text: (i) => whole(d3.sum(word.forms[i].count)),
          frameAnchor: "right",
          dx: 46,
          fill: GREY,
        }),
      ],
    };
  };
  return {
    height: 32 + 20 * rows.length,
    legend: [{ label: "few of its tokens", colour: FEW_FORMS }, { label: "all of them", colour: BLUE }, GAP_KEY],
    rows: periodRows(series.flat(), ({ form, count, total }) => ({ form, count, total, share: count / total })),
    counts: `The figures on the right are each form's tokens. ${rateCounts(word)}`,
    plot,
  };
}

/** `top` ends the axis of frequency. */
function usageSection(word, top) {
  if (!word.frequencies.length) return null;
  const card = (title, chart) => h("div.card", figure(title, chart, { subject: fullName(word) }));
  return section(
    "Frequency and word forms",
    "A form that belongs to another word, or one spelling that gives way to another, points to the lemmatiser rather than the language.",
    h(
      "div.grid.wide",
      card("Tokens per million", frequencyChart(word, Math.max(190, 32 + 20 * word.forms.length), top)),
      word.forms.length > 0 && card("Commonest forms, by share of the word's tokens", formsChart(word)),
    ),
  );
}
