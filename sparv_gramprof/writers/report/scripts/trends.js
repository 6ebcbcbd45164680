// Words that became commoner or rarer.

const TREND_ARROWS = { rising: "▲", falling: "▼" };
// Their trends are mostly those of typography, of a tagger's failures, or of who the texts are about.
const NOT_VOCABULARY = ["PUNCT", "SYM", "X", "NUM", "PROPN"];
const MOST_TRENDS = 10;

const rounded = (value) => d3.format(value < 10 ? ".2~r" : ",.0f")(value);
const factorOf = ({ trend_ratio: ratio }) => (ratio < 1 ? `÷${rounded(1 / ratio)}` : `×${rounded(ratio)}`);
const trendArrow = ({ trend }) => h(`span.${trend}`, { role: "img", "aria-label": trend }, TREND_ARROWS[trend]);
const trendCell = (word) => word.trend && [trendArrow(word), " ", factorOf(word)];
const trendBadge = (word) => word.trend && h("span.badge", trendArrow(word), ` ${word.trend}`);
const wordLink = (word) => h("a", { href: link("word", naming(word)) }, wordName(word));

/** How much a word adds to the difference between the vocabularies before and after (the Jeffreys divergence). */
const trendWeight = (word) => (word.per_million_after - word.per_million_before) * Math.log(word.trend_ratio);

function trendsSection() {
  const vocabulary = words.filter((word) => word.status !== "artefact" && !NOT_VOCABULARY.includes(word.pos));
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
    return h(`div.card.trends`, table(columns, largest.slice(0, MOST_TRENDS)), h("p.note", all));
  });
  const note = "The words that add most to the change in vocabulary. A rise or fall can also come from subject matter.";
  return cards.length > 0 && section("Rising and falling words", note, h("div.grid.wide", cards));
}
