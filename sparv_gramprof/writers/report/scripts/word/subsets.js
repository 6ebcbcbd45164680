// A word's finding in parts of the corpus: by group of texts, and by pair of periods.

/** The finding's curve in each group of texts. */
function wordGroupsSection(word) {
  const rows = word.word_curves;
  if (!rows.length) return null;
  const chart = groupCurves(rows, false);
  return section(
    `By ${meta.settings.by}`,
    rows[0].sentences,
    curveTable(rows, meta.settings.by, (row) => h("bdi", row.group)),
    chart && h("div.card.below", figure(measureOf(rows[0]), chart, { subject: fullName(word) })),
  );
}

function pairsSection(word) {
  const columns = [
    ["From", (row) => dashed(row.before)],
    ["To", (row) => dashed(row.after)],
    ["Status", (row) => badge(row.status)],
    ["What moved most", tag],
    ["Share", (row) => row.category != null && shares(row), true],
    ["Score", (row) => decimal(row.score), true],
    ["q", (row) => chance(row.q), true],
  ];
  return word.pairs.length ? section("Pair by pair", null, h("div.card", table(columns, word.pairs))) : null;
}
