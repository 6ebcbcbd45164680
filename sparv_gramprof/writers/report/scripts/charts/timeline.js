// What the charts over time have in common. Periods are steps 0, 1, 2… on a linear scale.

const [TINT, BLUSH, BLANK] = ["#d6e9f4", "#f9ece9", "#eeede9"];

/** The runs of periods without texts, as {step, last}. */
const gaps = [];
meta.periods.forEach(({ tokens }, step) => {
  if (tokens) return;
  if (gaps.at(-1)?.last === step - 1) gaps.at(-1).last = step;
  else gaps.push({ step, last: step });
});
const GAP_KEY = gaps.length > 0 && { label: "no texts", colour: BLANK, isMinor: true };

/** A band over each gap, so that it is not read as zero. `room` is the width of a period. */
function gapMarks(room) {
  const labelled = gaps.filter((d) => (d.last - d.step + 1) * room >= 12);
  return [
    Plot.rect(gaps, { x1: (d) => d.step - 0.5, x2: (d) => d.last + 0.5, fill: BLANK }),
    Plot.text(labelled, {
      x: (d) => (d.step + d.last) / 2,
      text: () => "no texts",
      rotate: -90,
      frameAnchor: "bottom",
      textAnchor: "start",
      lineAnchor: "middle",
      dy: -5,
      fontSize: 10,
      fill: GREY,
    }),
  ];
}

/** Plot's options for the periods, with as many labels as fit. */
function timeline(width, y, marks) {
  const room = width - 52;
  const fitting = (labels) => Math.floor(room / (6.6 * d3.max(labels, (label) => label.length) + 12)) || 1;
  let labels = periods.map(dashed);
  if (fitting(labels) < periods.length) labels = labels.map((label) => label.replace(/^(\d+)–\d+$/, "$1"));
  const needed = Math.ceil(periods.length / fitting(labels));
  const every = needed > 3 ? Math.ceil(needed / 5) * 5 : needed;
  return {
    marginLeft: 44,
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
      gapMarks(room / periods.length),
      marks,
      Plot.ruleY([0], { stroke: GREY }),
    ],
  };
}

const PERCENTS = { format: d3.format(".3~%") };
const HALF_BAR = Math.min(0.41, 0.17 + 0.05 * periods.length);
const BARS = { x1: (d) => d.step - HALF_BAR, x2: (d) => (d.last ?? d.step) + HALF_BAR };
const tips = (points, y, title) => Plot.tip(points, Plot.pointerX({ x: "step", y, title }));
const stretch = (d) => dashed(d.last > d.step ? `${periods[d.step]} to ${periods[d.last]}` : periods[d.step]);
const described = (d) => `${stretch(d)}\n${percent(d.share)}: ${whole(d.count)} of ${whole(d.total)}`;

/** Return rows for a CSV file, with each point's period by name and then some of its columns. */
const periodRows = (points, columns) => points.map((d) => ({ period: periods[d.step], ...columns(d) }));

/** Say what some points rest on: each period's count, or their sum if there are many. */
function countsByPeriod(what, points, write = (d) => `${whole(d.count)}/${whole(d.total)}`) {
  const sum = { count: d3.sum(points, (d) => d.count), total: d3.sum(points, (d) => d.total) };
  const each = points.length > 30 ? [] : points.map((d) => `${stretch(d)}: ${write(d)}`);
  return `${what}: ${write(sum)} in all${each.length ? ` (${each.join("; ")})` : ""}.`;
}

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

const breakKey = (breaks) =>
  breaks.length > 0 && periods.length > 2 && { label: "change point", colour: RED, shape: "dashes" };
const SIDES_KEY = periods.length > 2 && { label: "before and after", colour: RED, shape: "line" };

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
  return Plot.rect(changes, {
    x1: (row) => x(row.change_at_low),
    x2: (row) => x(row.change_at_high),
    fill: RED,
    fillOpacity: 0.1,
  });
}

/** The share over each whole side of a finding, as two level lines. */
function sideMarks(finding) {
  const sides = SIDES.map((side) => ({
    steps: ["from", "to"].map((end) => periods.indexOf(finding[`${side}_${end}`])),
    share: finding[`share_${side}`],
  }));
  const ends = { x1: (d) => d.steps[0] - 0.5, x2: (d) => d.steps[1] + 0.5 };
  return Plot.ruleY(sides, { y: "share", ...ends, stroke: RED, strokeWidth: 2.5, strokeOpacity: 0.85 });
}
