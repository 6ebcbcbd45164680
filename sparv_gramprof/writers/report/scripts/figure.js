// A chart with a title, a legend and a download. It is drawn at the width that it gets.

// Okabe and Ito's colours, which stay apart in the common kinds of colour blindness. Only a comparison of two words
// needs more than six, and gets Paul Tol's.
const PALETTE = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#56b4e9",
  "#cc79a7",
  "#d55e00",
  "#332288",
  "#ddcc77",
  "#882255",
  "#999933",
  "#117733",
  "#222222",
];
const [BLUE, ORANGE, RED, GREY, PALE, INK] = [PALETTE[0], PALETTE[1], PALETTE[5], "#6b7480", "#d3d7dc", "#1d2733"];

const drawings = new WeakMap();
const resizing = new ResizeObserver((entries) =>
  requestAnimationFrame(() => {
    for (const { target } of entries) {
      const width = target.clientWidth;
      // A chart that has never been drawn may belong to a page that is still being put together.
      if (!target.isConnected && target.firstChild) resizing.unobserve(target);
      else if (width && width !== +target.firstChild?.getAttribute("width")) {
        target.replaceChildren(drawings.get(target)(width));
      }
    }
  }),
);

/** `chart` has `height`, `plot(width)` for Plot's options, and a `legend` of {label, colour, shape, onclick}. */
function figure(title, chart, { subject = "", aside, bare } = {}) {
  const { height, legend = [] } = chart;
  const fullTitle = subject ? `${subject}: ${title}` : title;
  const draw = (width) => Plot.plot({ width, height, ariaLabel: fullTitle, ...chart.plot(width) });
  const area = h("div.plot", { style: `height:${height}px` });
  drawings.set(area, draw);
  resizing.observe(area);
  if (bare) return area;
  const keys = legend.map(({ label, colour, shape = "box", onclick }) =>
    h(onclick ? "button.key" : "span.key", { onclick }, h(`i.${shape}`, { style: `color:${colour}` }), label),
  );
  const onclick = () => download(fullTitle, draw(640), legend);
  const button = h("button.download", { onclick, "aria-label": `Download as SVG: ${fullTitle}` }, "SVG");
  return h("figure", h("figcaption", h("h3", title), aside, button), area, keys.length > 0 && h("div.legend", keys));
}

/** Save a chart as a file that stands alone, with its title and legend. */
function download(title, plot, legend) {
  const [width, top] = [+plot.getAttribute("width"), 28];
  const svg = d3.create("svg").attr("font-family", "Helvetica, Arial, sans-serif").attr("font-size", 12);
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", "white");
  svg.append("text").attr("x", 8).attr("y", 18).attr("font-size", 14).attr("font-weight", "bold").text(title);
  svg
    .append(() => plot)
    .attr("y", top)
    .attr("font-family", null)
    .attr("font-size", 11)
    .select("style")
    .remove();
  let [x, y] = [8, top + +plot.getAttribute("height") + 14];
  for (const { label, colour, shape = "box" } of legend) {
    const room = 36 + 6.5 * label.length;
    if (x > 8 && x + room > width) [x, y] = [8, y + 18];
    const path = shape === "ring" ? `M${x + 7},${y - 7}a3,3 0 1 0 0.01,0` : `M${x},${y - 4}h14`;
    const key = svg.append("path").attr("d", path).attr("stroke", colour).attr("fill", "none");
    key.attr("stroke-width", shape === "box" ? 10 : 2).attr("stroke-dasharray", shape === "dashes" ? "4 2" : null);
    svg
      .append("text")
      .attr("x", x + 19)
      .attr("y", y)
      .text(label);
    x += room;
  }
  svg
    .attr("width", width)
    .attr("height", y + 10)
    .attr("viewBox", `0 0 ${width} ${y + 10}`);
  const file = new Blob([new XMLSerializer().serializeToString(svg.node())], { type: "image/svg+xml" });
  const anchor = h("a", { href: URL.createObjectURL(file), download: `${title.replace(/[^\p{L}\p{N}]+/gu, "-")}.svg` });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
