// Charts of how much there is in each period.

/** Bars from points of {step, size, title}. */
function bars(points, { height = 190, colour = BLUE, breaks = [], links, top = d3.max(points, (d) => d.size) } = {}) {
  const y = {
    format: d3.format(top >= 1000 ? "~s" : "~g"),
    ticks: Math.max(1, Math.min(4, top ?? 1)),
    scale: { domain: [0, top || 1] },
  };
  const marks = () => [
    Plot.rectY(points, { ...BARS, y: "size", fill: colour, ...links }),
    breakMarks(breaks),
    tips(points, "size", "title"),
  ];
  return { height, legend: [breakKey(breaks), GAP_KEY], plot: (width) => timeline(width, y, marks()) };
}

/** How many of something, such as texts, each period has. `size` takes a row of the periods. */
function sizeChart(noun, size, colour) {
  const points = meta.periods.map((row, step) => {
    const count = size(row);
    return { step, count, size: count, title: `${dashed(row.period)}\n${noun}: ${whole(count)}` };
  });
  return {
    ...bars(points, { colour, height: 150, links: noun === "words" ? null : linesLink(linesInPeriod) }),
    rows: periodRows(points, (d) => ({ [noun]: d.count })),
    counts: countsByPeriod(capital(noun), points, (d) => whole(d.count)),
  };
}

const highestRate = (word) => d3.max(ratesOf(word), (d) => d.rate);
const rateRows = (word) =>
  periodRows(ratesOf(word), ({ count, total, rate, texts }) => ({
    ...{ lemma: word.lemma, pos: word.pos },
    ...{ count, corpus_tokens: total, per_million: rate, texts },
  }));
const rateCounts = (word) => countsByPeriod(`Tokens of “${word.lemma}”`, ratesOf(word), (d) => whole(d.count));

function frequencyChart(word, height, top) {
  const points = ratesOf(word).map((d) => ({
    step: d.step,
    size: d.rate,
    title: `${stretch(d)}\n${d.rate.toFixed(1)} per million\n${counted(d.count, "token")} in ${counted(d.texts, "text")}`,
  }));
  const date = ["new", "lost"].includes(word.apparent_status ?? word.status) ? word.change_at : word.trend_at;
  const links = linesLink((d) => linesOfWord(word, d));
  const chart = bars(points, { height, top, breaks: date ? [date] : [], links });
  return { ...chart, rows: rateRows(word), counts: rateCounts(word) };
}

/** The frequencies of a word and its successor. */
function rivalsChart(rivals) {
  const [colours, lines] = [[RED, BLUE], rivals.map(ratesOf)];
  const title = (d, i) =>
    [stretch(d), ...rivals.map(({ lemma }, n) => `${lemma}: ${rounded(lines[n][i].rate)}`)].join("\n");
  // Dashes tell the lines apart in print.
  const style = (i) => ({ stroke: colours[i], strokeWidth: 2, strokeDasharray: i ? null : "5 3" });
  const marks = () => [
    lines.map((line, i) => Plot.line(line, { x: "step", y: "rate", ...style(i) })),
    lines.map((line, i) => linesTargets(line, "rate", (d) => linesOfWord(rivals[i], d))),
    tips(lines[1], "rate", title),
  ];
  return {
    height: 140,
    legend: [
      ...rivals.map(({ lemma }, i) => ({ label: lemma, colour: colours[i], shape: i ? "line" : "dashes" })),
      GAP_KEY,
    ],
    rows: rivals.flatMap(rateRows),
    counts: rivals.map(rateCounts).join(" "),
    plot: (width) => timeline(width, { format: d3.format("~s"), ticks: 3 }, marks()),
  };
}
