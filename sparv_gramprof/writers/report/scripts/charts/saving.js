// Saving a chart as an SVG file that stands alone, and its numbers as CSV.

const SHEET = { width: 680, margin: 12, font: "Helvetica, Arial, sans-serif" };
const ruler = document.createElement("canvas").getContext("2d");

const fileName = (title, ending) => `${[...title.replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, 60).join("")}.${ending}`;

/** Text is quoted, and an apostrophe keeps a spreadsheet from running what looks like a formula. */
function csvCell(value) {
  if (typeof value === "number") return Number.isInteger(value) ? value : +value.toPrecision(8);
  const text = `${value ?? ""}`.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return text && `"${text.replaceAll('"', '""')}"`;
}

function saveCsv(title, rows) {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const lines = [names, ...rows.map((row) => names.map((name) => csvCell(row[name])))];
  // Excel needs the byte order mark to read UTF-8.
  saveFile(fileName(title, "csv"), `\ufeff${lines.map((line) => `${line.join(",")}\r\n`).join("")}`, "text/csv");
}

function widthOf(text, size, weight = "normal") {
  ruler.font = `${weight} ${size}px ${SHEET.font}`;
  // The program that prints the file may have a wider font.
  return 1.05 * ruler.measureText(text).width;
}

/** Break text into lines that fit. A word is only broken if it is longer than a line. */
function wrapped(text, room, size, weight) {
  const fits = (line) => widthOf(line.trimEnd(), size, weight) <= room;
  const lines = [""];
  for (const piece of text.split(/(?<= )/).flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

function drawKey(svg, { colour, shape = "box" }, x, y) {
  const isRound = shape === "ring" || shape === "dot";
  svg
    .append("path")
    .attr("d", isRound ? `M${x + 7},${y - 7}a3,3 0 1 0 0.01,0` : `M${x},${y - 4}h14`)
    .attr("stroke", colour)
    .attr("fill", shape === "dot" ? colour : "none")
    .attr("stroke-width", shape === "box" ? 10 : isRound ? 1 : 2)
    .attr("stroke-dasharray", shape === "dashes" ? "4 2" : null);
}

/** Return a chart without what only a browser needs: its style sheet, its tooltips and its links. */
function forPrint(plot) {
  for (const each of plot.querySelectorAll("style, [aria-label=tip], [fill=transparent]")) each.remove();
  for (const anchor of plot.querySelectorAll("a")) anchor.replaceWith(...anchor.childNodes);
  d3.select(plot).attr("font-family", null).attr("font-size", 11).attr("overflow", "visible").attr("fill", INK);
  return plot;
}

function saveSvg(title, draw, legend, counts) {
  const { width, margin, font } = SHEET;
  const svg = d3.create("svg").attr("font-family", font).attr("fill", INK);
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", "white");
  let [x, y] = [margin, margin / 2];
  function write(text, size, weight) {
    for (const line of wrapped(text, width - margin - x, size, weight)) {
      y += Math.round(size * 1.35);
      svg.append("text").attr("x", x).attr("y", y).attr("font-size", size).attr("font-weight", weight).text(line);
    }
  }

  write(title, 14, "bold");
  write(meta.source, 11);
  const plot = forPrint(draw(width - 2 * margin));
  d3.select(svg.node().appendChild(plot))
    .attr("x", margin)
    .attr("y", y + 10);
  y += 12 + +plot.getAttribute("height");
  let end = Infinity;
  for (const key of legend) {
    const room = 33 + widthOf(key.label, 11);
    const isBeside = end + room <= width;
    [x, y] = isBeside ? [end + 19, y - 15] : [margin + 19, y + 2];
    drawKey(svg, key, x - 19, y + 15);
    write(key.label, 11);
    end = x - 19 + room;
  }
  [x, y] = [margin, y + 6];
  write(counts, 10);
  write(`Made with ${meta.signature}`, 8);
  svg
    .attr("width", width)
    .attr("height", y + margin)
    .attr("viewBox", `0 0 ${width} ${y + margin}`);
  // XML has no way to write most control characters.
  const text = new XMLSerializer().serializeToString(svg.node()).replace(/[\0-\x08\v\f\x0e-\x1f]/g, "\ufffd");
  saveFile(fileName(title, "svg"), text, "image/svg+xml");
}
