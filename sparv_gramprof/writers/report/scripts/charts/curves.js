// Charts of S-curves over the years.

const ofSeries = (rows, variant, group) => rows.filter((row) => row.variant === variant && row.group === group);
const perMillion = (share) => d3.format(",.3~r")(share * 1e6);

/** Plot's options for an axis of years. */
function yearAxes(width, years, y, marks) {
  const [first, last] = d3.extent(years);
  const margin = (last - first) / 40 || 1;
  const ticks = Math.max(2, Math.min(width / 90, last - first));
  return {
    marginLeft: 42,
    marginRight: 14,
    marginTop: 18,
    marginBottom: 24,
    x: { domain: [first - margin, last + margin] },
    y: { nice: true, zero: true, ...y.scale },
    color: { type: "identity" },
    marks: [
      Plot.axisX({ ticks, tickFormat: d3.format("~f"), tickSize: 0, tickPadding: 8, label: null, fill: GREY }),
      Plot.axisY({ ticks: 4, tickFormat: y.format, tickSize: 0, label: null, fill: GREY }),
      Plot.gridY({ ticks: 4, stroke: PALE, strokeOpacity: 0.6 }),
      marks,
      Plot.ruleY([0], { stroke: GREY }),
    ],
  };
}

/** A dot is a text or, where those are too many, a year. */
const linesOfDot = ({ file, text, year }) => (file == null ? { year } : { file, text });

function curveCounts(row) {
  const [midpoint, low, high] = [row.midpoint, row.midpoint_low, row.midpoint_high].map(orBlank(d3.format(".0f")));
  const estimate = row.midpoint_in_data ? `, with the midpoint in ${midpoint} (95% interval ${low} to ${high})` : "";
  return `${whole(row.count)} of ${whole(row.total)} cases in ${counted(row.texts, "text")}${estimate}.`;
}

/** A dot for each text, the curve with its band, and the midpoint with its interval. */
function curveChart(variable, variant, group, height) {
  const [row] = ofSeries(variable.rows, variant, group);
  const isDated = row.fit !== "undated";
  const place = (d) => (isDated ? d.year : periods.indexOf(d.period));
  const dots = ofSeries(variable.texts, variant, group).map((d) => ({ ...d, x: place(d), share: d.count / d.total }));
  const band = ofSeries(variable.curves, variant, group);
  const pooled = isDated ? [] : ofSeries(variable.periods, variant, group).filter((d) => d.total);
  const midpoint = row.midpoint_in_data ? [row] : [];
  const all = variable.texts.filter((d) => d.variant === variant);
  const [first, last] = d3.extent(all, place);
  // A very short text can have any frequency, and would flatten all the others.
  const shares = all.map((d) => d.count / d.total);
  const usual = 1.5 * Math.max(d3.quantile(shares, 0.95), ...band.map((d) => d.share));
  const top = variable.is_frequency ? Math.min(usual || 1, d3.max(shares)) || 1e-6 : 1;
  const y = { format: variable.is_frequency ? perMillion : PERCENTS.format, scale: { domain: [0, top], clamp: true } };
  const amount = (d) => (variable.is_frequency ? `${perMillion(d.share)} per million` : percent(d.share));
  const when = (d) => (isDated ? Math.floor(d.year) : dashed(d.period));
  const title = (d) => `${d.text}\n${when(d)}\n${amount(d)}: ${whole(d.count)} of ${whole(d.total)}`;
  const marks = () => [
    Plot.areaY(band, { x: "year", y1: "low", y2: "high", fill: TINT, curve: "monotone-x" }),
    Plot.dot(dots, {
      x: "x",
      y: "share",
      r: "total",
      fill: BLUE,
      fillOpacity: 0.45,
      stroke: "white",
      strokeWidth: 0.6,
      ...linesLink((d) => ({ variable: variable.name, variant, group, period: d.period, ...linesOfDot(d) })),
    }),
    Plot.line(band, {
      x: "year",
      y: "share",
      stroke: INK,
      strokeWidth: 2,
      curve: "monotone-x",
      strokeDasharray: row.fit === "poor" ? "5 4" : null,
    }),
    Plot.line(pooled, { x: place, y: "share", stroke: INK, strokeWidth: 2 }),
    Plot.ruleY(midpoint, {
      y: () => 0.5,
      x1: (d) => Math.max(d.midpoint_low, first),
      x2: (d) => Math.min(d.midpoint_high, last),
      stroke: RED,
      strokeWidth: 3,
    }),
    Plot.ruleX(midpoint, { x: "midpoint", stroke: RED, strokeWidth: 1.2, strokeDasharray: "2 3" }),
    Plot.text(midpoint, {
      x: "midpoint",
      text: (d) => d.midpoint.toFixed(0),
      frameAnchor: "top",
      dy: -16,
      fill: RED,
      fontWeight: 600,
    }),
    Plot.tip(dots, Plot.pointer({ x: "x", y: "share", title })),
  ];
  return {
    height,
    legend: [
      {
        label: `${variable.is_pooled ? "texts of one date together" : "texts"}, by size${d3.max(shares) > top ? " (outliers at the top edge)" : ""}`,
        colour: BLUE,
        shape: "dot",
      },
      band.length && {
        label: row.fit === "poor" ? "S-curve, which does not fit" : "S-curve",
        colour: INK,
        shape: row.fit === "poor" ? "dashes" : "line",
      },
      band.length && { label: "95% band", colour: TINT },
      pooled.length && { label: "whole period", colour: INK, shape: "line" },
      midpoint.length && { label: "midpoint, with 95% interval", colour: RED, shape: "line" },
      !isDated && GAP_KEY,
    ],
    rows: [
      ...dots.map(({ text, year, period, count, total, share }) => ({
        mark: "text",
        text,
        year,
        period,
        count,
        total,
        share,
      })),
      ...pooled.map(({ period, count, total, share }) => ({ mark: "period", period, count, total, share })),
      ...band.map(({ year, share, low, high }) => ({ mark: "curve", year, share, low, high })),
    ],
    counts: curveCounts(row),
    plot: (width) => ({
      r: { domain: [0, d3.max(all, (d) => d.total)], range: [1.5, Math.min(height / 34, width / 50) + 2] },
      ...(isDated ? yearAxes(width, [first, last], y, marks()) : timeline(width, y, marks())),
    }),
  };
}

/** The curves of some groups in one chart. Two points fix a logistic curve. */
function groupCurves(rows, isFrequency) {
  const fitted = rows.filter((row) => row.first_share != null).slice(0, PALETTE.length);
  const logit = (share) => Math.log(Math.max(share, 1e-12) / Math.max(1 - share, 1e-12));
  const points = fitted.flatMap((row, i) => {
    const fromEnd = Math.abs(logit(row.first_share)) < Math.abs(logit(row.last_share)) ? "first" : "last";
    const at = (year) => logit(row[`${fromEnd}_share`]) + (row.rate * (year - row[`${fromEnd}_year`])) / 100;
    const years = d3.quantize(d3.interpolate(row.first_year, row.last_year), 50);
    return years.map((year) => ({ group: row.group, year, share: 1 / (1 + Math.exp(-at(year))), colour: PALETTE[i] }));
  });
  const y = isFrequency ? { format: perMillion } : { ...PERCENTS, scale: { domain: [0, 1] } };
  const line = () => Plot.line(points, { x: "year", y: "share", z: "colour", stroke: "colour", strokeWidth: 2.2 });
  return (
    fitted.length > 0 && {
      height: 240,
      legend: fitted.map((row, i) => ({ label: row.group, colour: PALETTE[i], shape: "line" })),
      rows: points.map(({ group, year, share }) => ({ group, year, share })),
      counts: fitted.map((row) => `${row.group}: ${curveCounts(row)}`).join(" "),
      plot: (width) =>
        yearAxes(
          width,
          d3.map(points, (d) => d.year),
          y,
          line(),
        ),
    }
  );
}
