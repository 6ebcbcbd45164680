// The charts over time. Periods are steps 0, 1, 2… on a linear scale.

/** Plot's options for the periods, with as many labels as fit. */
function timeline(width, y, marks) {
  const room = width - 52;
  const fitting = (labels) => Math.floor(room / (6.6 * d3.max(labels, (label) => label.length) + 12)) || 1;
  let labels = periods.map(dashed);
  if (fitting(labels) < periods.length) labels = labels.map((label) => label.replace(/^(\d+)–\d+$/, "$1"));
  const needed = Math.ceil(periods.length / fitting(labels));
  const every = needed > 3 ? Math.ceil(needed / 5) * 5 : needed;
  return {
    marginLeft: 42,
    marginRight: 10,
    marginTop: 18,
    marginBottom: 24,
    x: { domain: [-0.5, periods.length - 0.5] },
    y: { nice: true, zero: true, ...y.scale },
    color: { type: "identity" },
    marks: [
      Plot.axisX(d3.range(0, periods.length, every), {
        tickFormat: (i) => labels[i],
        tickSize: 0,
        tickPadding: 8,
        label: null,
        fill: GREY,
      }),
      Plot.axisY({ ticks: y.ticks ?? 4, tickFormat: y.format, tickSize: 0, label: null, fill: GREY }),
      Plot.gridY({ ticks: y.ticks ?? 4, stroke: PALE, strokeOpacity: 0.6 }),
      marks,
      Plot.ruleY([0], { stroke: GREY }),
    ],
  };
}

const TINT = "#d6e9f4";
const BLUSH = "rgba(200, 70, 40, 0.1)";
const PERCENTS = { format: d3.format(".3~%") };
const HALF_BAR = Math.min(0.41, 0.17 + 0.05 * periods.length);
const BARS = { x1: (d) => d.step - HALF_BAR, x2: (d) => (d.last ?? d.step) + HALF_BAR };
const tips = (points, y, title) => Plot.tip(points, Plot.pointerX({ x: "step", y, title }));
const stretch = (d) => dashed(d.last > d.step ? `${periods[d.step]} to ${periods[d.last]}` : periods[d.step]);
const described = (d) => `${stretch(d)}\n${percent(d.share)}: ${whole(d.count)} of ${whole(d.total)}`;

/** Sum one series' points over neighbouring periods, where a small chart has no room for each. */
function pooled(points) {
  const size = periods.length > 30 ? Math.ceil(periods.length / 20) : 1;
  return d3
    .groups(points, (d) => d.step - (d.step % size))
    .map(([step, group]) => {
      const [count, total] = [d3.sum(group, (d) => d.count), d3.sum(group, (d) => d.total)];
      return { ...group[0], step, last: Math.min(step + size, periods.length) - 1, count, total, share: count / total };
    });
}

function breakMarks(breaks, labelled) {
  const x = (period) => periods.indexOf(period) - 0.5;
  if (periods.length < 3) return null;
  const main = labelled ? breaks.slice(0, 1) : [];
  return [
    Plot.ruleX(breaks, { x, stroke: RED, strokeWidth: 1.2, strokeDasharray: "2 3" }),
    Plot.text(main, {
      x,
      text: (period) => dashed(period).replace(/–\d+$/, ""),
      frameAnchor: "top",
      dy: -14,
      fill: RED,
      fontWeight: 600,
    }),
  ];
}

/** The 95% interval of each break's date, as a pale band. */
function dateMarks(changes) {
  const x = (period) => periods.indexOf(period) - 0.5;
  return Plot.rect(changes, { x1: (row) => x(row.change_at_low), x2: (row) => x(row.change_at_high), fill: BLUSH });
}

/** The share over each whole side of a finding, as two level lines. */
function sideMarks(finding) {
  const sides = ["before", "after"].map((side) => ({
    steps: ["from", "to"].map((end) => periods.indexOf(finding[`${side}_${end}`])),
    share: finding[`share_${side}`],
  }));
  const ends = { x1: (d) => d.steps[0] - 0.5, x2: (d) => d.steps[1] + 0.5 };
  return Plot.ruleY(sides, { y: "share", ...ends, stroke: RED, strokeWidth: 2.5, strokeOpacity: 0.85 });
}

/** A point's share, written on the side away from the line to the other of two periods. */
function valueLabel(point, distance, fill = BLUE) {
  const side = point.step ? { dx: distance, textAnchor: "start" } : { dx: -distance, textAnchor: "end" };
  return Plot.text([point], {
    x: "step",
    y: "share",
    text: (d) => percent(d.share),
    ...side,
    dy: point.share ? 0 : -8,
    fill,
    fontSize: 13,
    fontWeight: 600,
    stroke: "white",
  });
}

/** One value's share, with its intervals, the word's change points and the trend of its class. */
function shareChart(word, feature, height, top) {
  const points = sharesOf(word, feature.category).filter((d) => d.value === feature.value);
  const others = classShares(word.word_class, feature);
  const isFinding = (word.apparent_status ?? word.status) === "changed" && tag(word) === tag(feature);
  const changes = word.changepoints.filter((row) => tag(row) === tag(feature));
  const breaks = d3.sort(changes, (row) => !row.main).map((row) => row.change_at);
  const vague = changes.filter((row) => row.change_at_low !== row.change_at_high);
  const intervals = points.filter((d) => d.low != null);
  const interval = (d) => (d.low == null ? "" : `\n95% interval ${percent(d.low)} to ${percent(d.high)}`);
  const highest = top ?? d3.max([...points, ...others], (d) => d.high ?? d.share);
  const at = { x: "step", y: "share" };
  const solid = points.filter((d) => d.total >= 5);
  const thin = solid.length > 1 ? points.filter((d) => d.total < 5) : [];
  const line = thin.length ? solid : points;
  return {
    height,
    legend: [
      { label: word.lemma, colour: BLUE, shape: "line" },
      intervals.length && { label: "95% interval", colour: TINT },
      thin.length && { label: "under 5 observations", colour: BLUE, shape: "ring" },
      others.length && { label: `all ${meta.classes[word.word_class]}`, colour: GREY, shape: "dashes" },
      isFinding && periods.length > 2 && { label: "before and after", colour: RED, shape: "line" },
      breaks.length && periods.length > 2 && { label: "change point", colour: RED, shape: "dashes" },
      vague.length && { label: "95% interval of its date", colour: BLUSH },
    ].filter(Boolean),
    plot(width) {
      const room = (width - 52) / periods.length;
      const radius = Math.max(height / 75, Math.min(height / 45 + 1, room / 2.5));
      return {
        r: { range: [radius / 3.5, radius] },
        ...timeline(width, { ...PERCENTS, ticks: Math.max(3, height / 70), scale: { domain: [0, highest || 1] } }, [
          dateMarks(vague),
          Plot.ruleX(intervals, {
            x: "step",
            y1: "low",
            y2: "high",
            stroke: TINT,
            strokeWidth: Math.min(room * 0.7, radius * 2.4),
          }),
          breakMarks(breaks, true),
          Plot.line(others, { ...at, stroke: GREY, strokeWidth: 1.4, strokeDasharray: "5 4" }),
          isFinding && periods.length > 2 ? sideMarks(word) : null,
          Plot.line(line, { ...at, stroke: BLUE, strokeWidth: room < 8 ? 1 : 2 }),
          Plot.dot(thin, { ...at, r: Math.max(1.5, radius / 3), fill: "white", stroke: BLUE, strokeWidth: 1 }),
          Plot.dot(line, { ...at, r: "total", fill: BLUE, stroke: "white", strokeWidth: room < 8 ? 0 : 1 }),
          periods.length === 2 ? points.map((d) => valueLabel(d, radius + 8)) : null,
          linesTargets(points, "share", (d) => ({ ...linesOfWord(word, d), value: `${feature.category}=${d.value}` })),
          tips(points, "share", (d) => described(d) + interval(d)),
        ]),
      };
    },
  };
}

/** All values of a category, stacked and coloured in an order. Periods with few observations are paler. */
function categoryChart(word, category, order, choose) {
  const place = ([value]) => (value == null ? order.length : order.indexOf(value));
  const series = d3.sort(
    d3.groups(sharesOf(word, category), (d) => d.value),
    place,
  );
  const points = series.flatMap(([, points]) => pooled(points));
  const values = series.map(([value]) => value);
  const colour = (value) => (value == null ? PALE : PALETTE[order.indexOf(value)]);
  const title = (d) => `${d.value ?? "other values"}\n${described(d)}`;
  const stack = { ...BARS, y: "share", fill: (d) => colour(d.value), fillOpacity: (d) => (d.total < 10 ? 0.4 : 0.92) };
  const shown = values.filter((value) => value != null);
  const chosen = (d) => (d.value == null ? { category, without: shown } : { value: `${category}=${d.value}` });
  Object.assign(stack, linesLink((d) => ({ ...linesOfWord(word, d), ...chosen(d) })));
  return {
    height: 160,
    legend: values.map((value) => ({
      label: value ?? "other values",
      colour: colour(value),
      onclick: value == null ? null : () => choose({ category, value }),
    })),
    plot: (width) =>
      timeline(width, { ...PERCENTS, ticks: 2, scale: { domain: [0, 1] } }, Plot.rectY(points, { ...stack, title })),
  };
}

/** Bars from points of {step, size, title}. */
function barChart(points, { height = 190, colour = BLUE, breaks = [], links } = {}) {
  const format = d3.max(points, (d) => d.size) >= 1000 ? "~s" : "~g";
  const marks = () => [
    Plot.rectY(points, { ...BARS, y: "size", fill: colour, ...links }),
    breakMarks(breaks),
    tips(points, "size", "title"),
  ];
  return {
    height,
    plot: (width) =>
      timeline(
        width,
        { format: d3.format(format), ticks: Math.max(1, Math.min(4, d3.max(points, (d) => d.size) ?? 1)) },
        marks(),
      ),
  };
}

function frequencyChart(word, height) {
  const [row] = word.frequencies;
  const points = (row?.period ?? []).map((step, i) => {
    const size = (row.count[i] * 1e6) / meta.periods[step].tokens;
    const counts = `tokens: ${whole(row.count[i])}, texts: ${whole(row.texts[i])}`;
    return { step, size, title: `${dashed(periods[step])}\n${size.toFixed(1)} per million\n${counts}` };
  });
  const date = ["new", "lost"].includes(word.apparent_status ?? word.status) ? word.change_at : word.trend_at;
  return barChart(points, { height, breaks: date ? [date] : [], links: linesLink((d) => linesOfWord(word, d)) });
}

/** The share of a value in many words together: by default in a whole word class. */
function driftChart(shift, points = classShares(shift.pos, shift)) {
  const marks = () => [
    periods.length > 2 ? sideMarks(shift) : points.map((d) => valueLabel(d, 9, INK)),
    Plot.line(points, {
      x: "step",
      y: "share",
      stroke: INK,
      strokeWidth: 1.6,
      marker: periods.length < 30 && "circle",
    }),
    linesTargets(points, "share", (d) => ({
      ...(shift.group == null ? { word_class: shift.pos } : { word_group: shift.group }),
      ...linesInPeriod(d),
      value: `${shift.category}=${shift.value}`,
    })),
    tips(points, "share", (d) => `${dashed(periods[d.step])}\n${percent(d.share)}`),
  ];
  return { height: 140, plot: (width) => timeline(width, { ...PERCENTS, ticks: 3 }, marks()) };
}

/** The small trend line of a row in the ranking. A hundred of them are too many for Plot. */
function sparkline(word) {
  const points = word.sparkline.map((value, step) => [step, value]).filter(([, value]) => value >= 0);
  const x = d3.scaleLinear([0, word.sparkline.length - 1], [4, 108]);
  const y = d3.scaleLinear([0, Math.max(20, ...word.sparkline)], [25, 3]);
  const label = hasFinding(word) ? `Share of ${tag(word)} over time` : "Frequency over time";
  const svg = d3.create("svg").attr("class", "spark").attr("viewBox", "0 0 112 28").attr("role", "img");
  const colour = hasFinding(word) ? BLUE : GREY;
  const [across, up] = [(d) => x(d[0]), (d) => y(d[1])];
  svg.append("title").text(label);
  svg
    .append("path")
    .attr("d", d3.area(across, y(0), up)(points))
    .attr("fill", colour)
    .attr("opacity", 0.12);
  svg
    .append("path")
    .attr("d", d3.line(across, up)(points))
    .attr("fill", "none")
    .attr("stroke", colour)
    .attr("stroke-width", 1.5);
  return svg.node();
}
