// The columns of the ranking, and sorting by them.

const collator = new Intl.Collator(
  Intl.Collator.supportedLocalesOf(/^[a-z]{2,3}$/.test(meta.language) ? meta.language : []),
);

function whatMoved(word, parameters) {
  const own = categoryOf(word, parameters) !== word.category && h("span.origin", `own change in ${word.own_category}`);
  return hasFinding(word) && [h("span.tag", { title: measureOf(word) }, tag(word)), own];
}

// `cell` and `sort` take a word and the address. With `falling`, the first click puts large values first.
const COLUMNS = [
  { key: "rank", title: "Rank", sort: (word) => word.rank, cell: (word) => whole(word.rank), number: true },
  { key: "word", title: "Word", sort: (word) => word.lemma, cell: wordLink },
  {
    key: "status",
    title: "Status",
    sort: (word) => word.status,
    cell: (word) => [findingBadge(word), originOf(word) && h("span.origin", word.origin), " ", verdictBadge(word)],
  },
  { key: "what", title: "What moved most", sort: (word) => (hasFinding(word) ? tag(word) : null), cell: whatMoved },
  {
    key: "shift",
    title: "Share",
    sort: (word) => (hasFinding(word) ? Math.abs(word.share_after - word.share_before) : null),
    falling: true,
    cell: (word) => hasFinding(word) && shares(word),
    number: true,
  },
  { key: "sparkline", title: "Over time", cell: sparkline },
  {
    key: "when",
    title: "When",
    sort: (word, parameters) => whenOf(word, parameters) && periods.indexOf(whenOf(word, parameters)),
    cell: (word, parameters) => dashed(whenOf(word, parameters)),
  },
  { key: "trend", title: "Frequency", sort: (word) => word.trend_ratio, falling: true, cell: trendCell, number: true },
  {
    key: "score",
    title: "Score",
    sort: (word) => word.score,
    falling: true,
    cell: (word) => decimal(word.score),
    number: true,
  },
  { key: "q", title: "q", sort: (word) => word.q, cell: (word) => chance(word.q), number: true },
  {
    key: "tokens",
    title: "Tokens",
    sort: (word) => word.tokens,
    falling: true,
    cell: (word) => whole(word.tokens),
    number: true,
  },
].filter(({ key }) => !["q", "trend"].includes(key) || words.some((word) => word[key] != null));

/** Return some words in the order that the address asks for. Those without a value come last. */
function sortedWords(found, parameters) {
  const sort = COLUMNS.find(({ key }) => key === parameters.get("sort"))?.sort;
  if (!sort) return found;
  const sign = parameters.get("order") === "descending" ? -1 : 1;
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  const values = new Map(found.map((word) => [word, sort(word, parameters)]));
  const known = found.filter((word) => values.get(word) != null);
  known.sort((a, b) => sign * compare(values.get(a), values.get(b)));
  return known.concat(found.filter((word) => values.get(word) == null));
}

function columnHeading({ key, title, sort, falling, number }, change) {
  const cell = h(`th.${key}${number ? ".number" : ""}`, { scope: "col", title: TERMS[title] });
  const onclick = () => {
    const now = cell.getAttribute("aria-sort");
    change({ sort: key, order: (now ? now === "ascending" : falling) ? "descending" : "ascending" });
  };
  return fill(cell, sort ? h("button", { onclick }, title) : title);
}

/** The headings' place is taken by this menu on a narrow screen. */
function sortMenu(parameters, change) {
  const options = COLUMNS.filter(({ sort }) => sort).flatMap(({ key, title, falling }) =>
    (falling ? ["descending", "ascending"] : ["ascending", "descending"]).map((order) => [
      `${key} ${order}`,
      `${title}, ${order}`,
    ]),
  );
  const chosen = `${parameters.get("sort") ?? "rank"} ${parameters.get("order") ?? "ascending"}`;
  return menu("Sort by", options, chosen, (value) => {
    const [sort, order] = value.split(" ");
    change({ sort, order });
  });
}
