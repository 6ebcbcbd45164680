// A chart with a row for each of some named figures.

const [ROW_MARK, ROW_LINE, ROW_LETTERS] = [20, 14, 44];

/**
 * Draw rows of {name, value, low, high, colour} as dots with intervals, or as bars.
 * A name stands above its mark, on as many lines as it needs on a phone, so that none is cut.
 */
function rowChart(rows, { hasBars, legend, counts }) {
  let height = 0;
  const placed = rows.map((row) => {
    const lines = row.name.match(new RegExp(`.{1,${ROW_LETTERS}}(?:[-, ]|$)|.{1,${ROW_LETTERS}}`, "gu")) ?? [];
    height += ROW_LINE * lines.length + ROW_MARK;
    return { ...row, text: lines.join("\n"), y: height - ROW_MARK / 2 };
  });
  const plot = () => ({
    marginLeft: 12,
    marginRight: 54,
    marginTop: 4,
    marginBottom: 26,
    x: { zero: true, nice: true, label: null, ticks: 4, grid: true, tickSize: 0 },
    y: { domain: [height, 0], axis: null },
    color: { type: "identity" },
    marks: [
      Plot.ruleX([0], { stroke: GREY }),
      Plot.ruleY(placed, { y: "y", x1: "low", x2: "high", stroke: "colour", strokeWidth: 7, strokeOpacity: 0.22 }),
      hasBars
        ? Plot.ruleY(placed, { y: "y", x1: 0, x2: "value", stroke: "colour", strokeWidth: 10 })
        : Plot.dot(placed, { y: "y", x: "value", fill: "colour", r: 4.5 }),
      Plot.text(placed, {
        y: "y",
        text: "text",
        frameAnchor: "left",
        lineAnchor: "bottom",
        dx: 5,
        dy: -9,
        fontSize: 12,
        lineHeight: 1.15,
        fill: INK,
        stroke: "white",
      }),
      Plot.text(placed, { y: "y", text: (row) => decimal(row.value), frameAnchor: "right", dx: 50, fontSize: 12 }),
    ],
  });
  return { height: height + 30, plot, legend, counts };
}
