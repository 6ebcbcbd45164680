// Words that became commoner or rarer.

const TREND_ARROWS = { rising: "▲", falling: "▼" };
const MOST_TRENDS = 10;

const rounded = (value) => d3.format(value < 10 ? ".2~r" : ",.0f")(value);
const factorOf = ({ trend_ratio: ratio }) => (ratio < 1 ? `÷${rounded(1 / ratio)}` : `×${rounded(ratio)}`);
const trendArrow = ({ trend }) => h(`span.${trend}`, { role: "img", "aria-label": trend }, TREND_ARROWS[trend]);
const trendCell = (word) => word.trend && [trendArrow(word), " ", factorOf(word)];
const trendBadge = (word) => word.trend && h("span.badge", trendArrow(word), ` ${word.trend}`);
/** A word's status, or its trend if that is all there is to say. */
const findingBadge = (word) => (isTrendOnly(word) ? trendBadge(word) : badge(word.status));
const dateOf = (word) => (isTrendOnly(word) ? word.trend_at : word.change_at);
const wordLink = (word) => h("a", { href: link("word", naming(word)) }, wordName(word));

/** How much a word adds to the difference between the vocabularies before and after (the Jeffreys divergence). */
const trendWeight = (word) => (word.per_million_after - word.per_million_before) * Math.log(word.trend_ratio);

function trendsSection() {
  const isFalseAbsence = (word) => word.status === "artefact" && word.apparent_status !== "changed";
  const vocabulary = words.filter((word) => !isFalseAbsence(word) && !meta.not_vocabulary.includes(word.pos));
  const cards = Object.entries(meta.trends).map(([trend, count]) => {
    const largest = d3.sort(
      vocabulary.filter((word) => word.trend === trend),
      (word) => -trendWeight(word),
    );
    const columns = [
      [trend === "rising" ? "Rising" : "Falling", wordLink],
      ["From", (word) => dashed(word.trend_at)],
      ["Per million", (word) => `${rounded(word.per_million_before)} → ${rounded(word.per_million_after)}`, true],
      ["Factor", trendCell, true],
    ];
    const all = h("a", { href: link("words", { trend, sort: "tokens", order: "descending" }) });
    all.append(`See all ${trend} words (${whole(count)}) →`);
    return h("div.card.trends", table(columns, largest.slice(0, MOST_TRENDS)), h("p.note", all));
  });
  const note = "The words that add most to the change in vocabulary. A rise or fall can also come from subject matter.";
  return cards.length > 0 && section("Rising and falling words", note, h("div.grid.wide", cards));
}

const replacements = meta.replacements
  .map((row) => [findWord(row.lemma, row.pos ?? ""), findWord(row.replaced_by, row.replaced_by_pos ?? "")])
  .filter((pair) => pair.every((word) => word && word.id < meta.pages));

async function replacementCard(pair) {
  const [old, successor] = await Promise.all(pair.map(detailsOf));
  return h(
    "div.card.replacement",
    figure("Tokens per million", rivalsChart([old, successor]), { subject: `${old.lemma} and ${successor.lemma}` }),
    h("p", wordLink(old), " seems to give way to ", wordLink(successor), "."),
  );
}

function rivalsChart(rivals) {
  const colours = [RED, BLUE];
  const lines = rivals.map(({ lemma, frequencies: [row] }) =>
    meta.periods.flatMap(({ tokens }, step) =>
      tokens ? [{ step, lemma, rate: (1e6 * (row.count[row.period.indexOf(step)] ?? 0)) / tokens }] : [],
    ),
  );
  const title = ({ step }, i) =>
    [dashed(periods[step]), ...lines.map((line) => `${line[i].lemma}: ${rounded(line[i].rate)}`)].join("\n");
  const marks = () => [
    lines.map((line, i) => Plot.line(line, { x: "step", y: "rate", stroke: colours[i], strokeWidth: 2 })),
    lines.map((line, i) => linesTargets(line, "rate", (d) => linesOfWord(rivals[i], d))),
    tips(lines[1], "rate", title),
  ];
  return {
    height: 140,
    legend: rivals.map(({ lemma }, i) => ({ label: lemma, colour: colours[i], shape: "line" })),
    plot: (width) => timeline(width, { format: d3.format("~s"), ticks: 3 }, marks()),
  };
}

async function replacementsSection() {
  const note = "A falling and a rising word that are used alike, where texts of the same time choose one or the other.";
  const cards = await Promise.all(replacements.slice(0, 30).map(replacementCard));
  return cards.length > 0 && section("Likely replacements", note, cardGrid(cards, "replacements"));
}
