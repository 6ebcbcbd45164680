// The senses on a word's page: their shares over time, and a card for each.

const SENSES = "senses";

function sensesSection(word) {
  if (!word.senses.length) return null;
  const note =
    "Groups of similar usages, which a language model found in a sample. " +
    "A group may be a meaning, a fixed phrase or a topic.";
  const cards = word.senses.map((sense) => senseCard(word, sense));
  return section("Senses", note, h("div.grid.wide", cards));
}

const senseColour = ({ sense }) => PALETTE[sense - 1] ?? [GREY, INK][sense % 2];

function sensesChart(word, height) {
  const series = word.senses.map((row) =>
    row.period.map((step, i) => ({ step, sense: row.sense, count: row.count[i], total: row.total[i] })),
  );
  const points = series.flatMap(pooled);
  const stack = Plot.rectY(points, {
    ...BARS,
    y: "share",
    fill: senseColour,
    fillOpacity: barOpacity,
    title: (d) => `Sense ${d.sense}\n${described(d)}`,
    ...linesLink((d) => linesOfWord(word, d)),
  });
  const breaks = [...new Set(word.senses.map((row) => row.change_at).filter(Boolean))];
  const label = (row) => [`Sense ${row.sense}`, row.collocates?.split("; ").slice(0, 2).join(", ")];
  return {
    height,
    legend: [
      ...word.senses.map((row) => ({ label: label(row).filter(Boolean).join(": "), colour: senseColour(row) })),
      points.some((d) => d.total < FEW_OBSERVATIONS) && FEW_KEY,
      breakKey(breaks),
      GAP_KEY,
    ],
    rows: periodRows(series.flat(), ({ sense, count, total }) => ({
      sense,
      count,
      total,
      share: total ? count / total : null,
    })),
    counts: countsByPeriod("Sampled usages", series[0], (d) => whole(d.total)),
    plot: (width) => timeline(width, { ...PERCENTS, scale: { domain: [0, 1] } }, [stack, breakMarks(breaks)]),
  };
}

function senseCard(word, sense) {
  const trend = sense.trend && `${sense.trend} in ${dashed(sense.change_at)} (q ${chance(sense.q)})`;
  const facts = [`${percent(sense.share)} of the sample`, trend].filter(Boolean).join(" · ");
  return h(
    "div.card.side",
    h("h3", { style: `border-color: ${senseColour(sense)}` }, `Sense ${sense.sense} `, h("span.quiet", facts)),
    sense.company && h("p", `In this sense ${sense.company}. `, sense.grammar),
    !sense.company && sense.grammar && h("p", sense.grammar),
    sense.collocates && h("p.note", `Collocates: ${sense.collocates.replaceAll("; ", ", ")}`),
    word.sense_examples.filter((row) => row.sense === sense.sense).map(concordanceLine),
  );
}
