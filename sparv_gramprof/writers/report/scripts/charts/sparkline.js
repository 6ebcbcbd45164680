// The small trend line of a row in the ranking. A hundred of them are too many for Plot.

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
