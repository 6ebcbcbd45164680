// The figures and the story beside a word's large chart.

function evidenceOf(word) {
  const facts = [
    ["Rank", isEmbedded ? "" : whole(word.rank)],
    ["Score", decimal(word.score)],
    ["Tokens", whole(word.tokens)],
    ["Texts", meta.has_sentences && whole(word.texts)],
  ].filter(([, value]) => value);
  const family = (row) => (row.family === "diversity" ? "diversity of use, which is not change," : row.family);
  const parts = word.contributions
    .filter((row) => row.score >= 0.0005)
    .map((row) => `${family(row)} ${decimal(row.score)}`);
  return h(
    "aside.evidence",
    h(
      "dl",
      facts.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
    ),
    word.evidence && word.evidence.split("\n").map((sentence) => h("p", sentence)),
    word.cautions && h("p.caution", word.cautions),
    parts.length > 0 && h("p.note", `The score is made of: ${parts.join("; ")}.`),
    explained("Rank", "Score", "q", "Points", "95% interval", "Own change", "Units"),
  );
}
