// Charts of shares: one value of a word, all values of a category, and a value in many words together.

const RARER = "other values";
const FEW_OBSERVATIONS = 10;
const FEW_KEY = { label: `paler: under ${FEW_OBSERVATIONS} observations`, colour: "#99c7e0", isMinor: true };
const barOpacity = (d) => (d.total < FEW_OBSERVATIONS ? 0.4 : 0.92);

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

function highestShare(word, feature) {
  const points = [...sharesOfValue(word, feature).points, ...classShares(word.word_class, feature)];
  return d3.max(points, (d) => d.high ?? d.share);
}

/** One value's share, with its intervals, the word's change points and the trend of its class. `top` ends the axis. */
function shareChart(word, feature, height, top) {
  const { points, isBound } = sharesOfValue(word, feature);
  const others = classShares(word.word_class, feature);
  const isFinding = (word.apparent_status ?? word.status) === "changed" && tag(word) === tag(feature);
  const changes = word.changepoints.filter((row) => tag(row) === tag(feature));
  const breaks = d3.sort(changes, (row) => !row.main).map((row) => row.change_at);
  const vague = changes.filter((row) => row.change_at_low !== row.change_at_high);
  const intervals = points.filter((d) => d.low != null);
  const interval = (d) => (d.low == null ? "" : `\n95% interval ${percent(d.low)} to ${percent(d.high)}`);
  const highest = top ?? highestShare(word, feature);
  const at = { x: "step", y: "share" };
  const solid = points.filter((d) => d.total >= 5);
  const thin = solid.length > 1 ? points.filter((d) => d.total < 5) : [];
  const line = thin.length ? solid : points;
  return {
    height,
    legend: [
      { label: isBound ? `at most: all rarer values of ${word.lemma}` : word.lemma, colour: BLUE, shape: "line" },
      { label: "larger with more observations", colour: BLUE, shape: "dot" },
      intervals.length && { label: "95% interval", colour: TINT },
      thin.length && { label: "under 5 observations", colour: BLUE, shape: "ring" },
      others.length && { label: `all ${meta.classes[word.word_class]}`, colour: GREY, shape: "dashes" },
      isFinding && SIDES_KEY,
      breakKey(breaks),
      vague.length && { label: "95% interval of its date", colour: BLUSH },
      GAP_KEY,
    ],
    rows: periodRows(points, ({ step, value, count, total, share, low, high }) => ({
      ...{ lemma: word.lemma, pos: word.pos, category: feature.category, value: value ?? RARER },
      ...{ count, total, share, low, high, class_share: others.find((d) => d.step === step)?.share },
    })),
    counts: countsByPeriod(
      `${isBound ? capital(RARER) : tag(feature)}, of all observations of ${feature.category}`,
      points,
    ),
    plot(width) {
      const room = (width - 52) / periods.length;
      const radius = Math.max(height / 75, Math.min(height / 45 + 1, room / 2.5));
      return {
        r: { range: [radius / 2.5, radius] },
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
          linesTargets(points, "share", (d) => ({
            ...linesOfWord(word, d),
            value: `${feature.category}=${feature.value}`,
          })),
          tips(points, "share", (d) => described(d) + interval(d)),
        ]),
      };
    },
  };
}

/** A category as stacked bars. `order` has the values that get a colour of their own, and the others are summed. */
function categoryChart(word, category, order, choose) {
  const exact = sharesOf(word, category);
  const byValue = d3.group(exact, (d) => (order.includes(d.value) ? d.value : null));
  const values = [...order, null].filter((value) => byValue.has(value));
  const summed = (value) =>
    d3
      .groups(byValue.get(value), (d) => d.step)
      .map(([step, each]) => ({ step, value, count: d3.sum(each, (d) => d.count), total: each[0].total }));
  const points = values.flatMap((value) => pooled(d3.sort(summed(value), (d) => d.step)));
  const colour = (value) => (value == null ? PALE : PALETTE[order.indexOf(value)]);
  const chosen = (d) => (d.value == null ? { category, without: order } : { value: `${category}=${d.value}` });
  const stack = () =>
    Plot.rectY(points, {
      ...BARS,
      y: "share",
      fill: (d) => colour(d.value),
      fillOpacity: barOpacity,
      title: (d) => `${d.value ?? RARER}\n${described(d)}`,
      ...linesLink((d) => ({ ...linesOfWord(word, d), ...chosen(d) })),
    });
  const keys = values.map((value) => ({
    label: value ?? RARER,
    colour: colour(value),
    onclick: value == null ? null : () => choose({ category, value }),
  }));
  return {
    height: 160,
    legend: [...keys, points.some((d) => d.total < FEW_OBSERVATIONS) && FEW_KEY, GAP_KEY],
    rows: periodRows(exact, ({ value, count, total, share }) => ({
      ...{ lemma: word.lemma, pos: word.pos, category, value: value ?? RARER },
      ...{ count, total, share },
    })),
    counts: countsByPeriod(`Observations of ${category}`, summed(values[0]), (d) => whole(d.total)),
    plot: (width) => timeline(width, { ...PERCENTS, ticks: 2, scale: { domain: [0, 1] } }, stack()),
  };
}

/** The share of a value in many words together, which `label` names: a word class or a group. */
function driftChart(shift, points, label) {
  const marks = () => [
    periods.length > 2 ? sideMarks(shift) : points.map((d) => valueLabel(d, 9, INK)),
    Plot.line(points, {
      x: "step",
      y: "share",
      stroke: INK,
      strokeWidth: 1.6,
      marker: periods.length < 30 && "circle",
    }),
    tips(points, "share", (d) => `${dashed(periods[d.step])}\n${percent(d.share)}`),
    linesTargets(points, "share", (d) => ({
      ...(shift.group == null ? { word_class: shift.pos } : { word_group: shift.group }),
      ...linesInPeriod(d),
      value: `${shift.category}=${shift.value}`,
    })),
  ];
  return {
    height: 140,
    legend: [{ label, colour: INK, shape: "line" }, SIDES_KEY, GAP_KEY],
    rows: periodRows(points, ({ count, total, share }) => ({
      ...{ category: shift.category, value: shift.value, count },
      ...(total != null && { total }),
      share,
    })),
    counts: countsByPeriod(`Observations of ${tag(shift)}`, points, (d) => whole(d.count)),
    plot: (width) => timeline(width, { ...PERCENTS, ticks: 3 }, marks()),
  };
}
