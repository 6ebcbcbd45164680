// A chart with a title, a legend and downloads. It is drawn at the width that it gets.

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

/**
 * A `chart` has:
 * - `height`, and `plot(width)`, which gives Plot's options;
 * - a `legend` of {label, colour, shape, onclick}, with a key for every mark (one that `isMinor` is only saved);
 * - `rows`, its numbers as objects for the CSV, and `counts`, a sentence on what it rests on for the SVG.
 *
 * `subject` goes before the title in saved files. On the page, a `heading` can stand in for the title, and a section
 * that explains its small charts once can do without their legends.
 */
function figure(title, chart, { subject, heading = title, aside, hasLegend = true } = {}) {
  const fullTitle = subject ? `${subject}: ${title}` : title;
  const legend = (chart.legend ?? []).filter(Boolean);
  const draw = (width) => Plot.plot({ width, height: chart.height, ariaLabel: fullTitle, ...chart.plot(width) });
  const area = h("div.plot", { style: `height:${chart.height}px` });
  drawings.set(area, draw);
  resizing.observe(area);
  const keys = legend
    .filter((key) => !key.isMinor)
    .map(({ label, colour, shape = "box", onclick }) =>
      h(onclick ? "button.key" : "span.key", { onclick }, h(`i.${shape}`, { style: `color:${colour}` }), label),
    );
  const button = (format, onclick) =>
    h("button.download", { onclick, "aria-label": `Download as ${format}: ${fullTitle}` }, format);
  const downloads = h(
    "span.downloads",
    button("SVG", () => saveSvg(fullTitle, draw, legend, chart.counts)),
    button("CSV", () => saveCsv(fullTitle, chart.rows)),
  );
  const caption = h("figcaption", h("h3", heading), aside, downloads);
  return h("figure", caption, area, hasLegend && keys.length > 0 && h("div.legend", keys));
}
