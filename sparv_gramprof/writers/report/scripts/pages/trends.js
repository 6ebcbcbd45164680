// Words that became commoner or rarer, and words that took the place of others.

const MOST_TRENDS = 8;

/** How much a word adds to the difference between the vocabularies before and after (the Jeffreys divergence). */
const trendWeight = (word) => (word.per_million_after - word.per_million_before) * Math.log(word.trend_ratio);

function trendsSection() {
  const isFalseAbsence = (word) => word.status === "artefact" && word.apparent_status !== "changed";
  const vocabulary = words.filter((word) => !isFalseAbsence(word) && !meta.not_vocabulary.includes(word.pos));
  const cards = Object.entries(meta.totals.trend).map(([trend, count]) => {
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
  const subject = `${old.lemma} and ${successor.lemma}`;
  return h(
    "div.card.replacement",
    figure("Tokens per million", rivalsChart([old, successor]), { subject, heading: `${subject}, per million` }),
    h("p", wordLink(old), " seems to give way to ", wordLink(successor), "."),
  );
}

async function replacementsSection() {
  const note = "A falling and a rising word that are used alike, where texts of the same time choose one or the other.";
  const cards = await Promise.all(replacements.slice(0, 30).map(replacementCard));
  return cards.length > 0 && section("Likely replacements", note, cardGrid(cards, "replacements", 3));
}
