// The packed data: the index at once, and a word's details when its page is opened.

const unpacked = new Map();

function unpack(id) {
  if (!unpacked.has(id)) {
    const text = atob(document.getElementById(id).textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    unpacked.set(id, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(id);
}

/** Turn columns into rows, all of them or those of one word. */
function rowsOf(columns, id) {
  const names = Object.keys(columns ?? {});
  const rows = [];
  columns?.[names[0]].forEach((_, i) => {
    if (id !== undefined && columns.id[i] !== id) return;
    const row = {};
    for (const name of names) row[name] = columns[name][i];
    rows.push(row);
  });
  return rows;
}

const [meta, words, classes] = await Promise.all([
  unpack("meta"),
  unpack("index").then(rowsOf),
  unpack("classes").then(rowsOf),
]);
words.forEach((word, id) => (word.id = id));
const ranking = d3.sort(words, (word) => word.rank);
const periods = meta.periods.map((row) => row.period);
const measures = d3.rollup(
  meta.measures,
  ([row]) => row[2],
  (row) => row[0],
  (row) => row[1],
);

const measureOf = (row) =>
  (measures.get(row.category)?.get(row.value) ?? `share of ${tag(row)}`).replace(/^./, (c) => c.toUpperCase());
const isTrendOnly = (word) => word.trend != null && meta.without_finding.includes(word.status);
const hasFinding = (word) => word.category != null && word.status !== "too_rare" && !isTrendOnly(word);
const badge = (status) => status && h(`span.badge.${status}`, meta.statuses[status][0]);
const ORIGINS = { own: "its own change", drift: "drift of its class" };
const originBadge = (word) => word.status === "changed" && word.origin && h("span.badge", ORIGINS[word.origin]);

/** Return a word with its story, and with its rows of every other table as a list under that table's name. */
async function detailsOf(word) {
  if (server.details && !(word.id < meta.pages)) return server.details(word);
  const shard = await unpack(`shard-${Math.floor(word.id / meta.shard)}`);
  const tables = meta.tables.map((name) => [name, rowsOf(shard[name], word.id)]);
  return { ...word, ...rowsOf(shard.stories, word.id)[0], ...Object.fromEntries(tables) };
}

/** Return a category's points: for each value and each period that has the category, also where the count is 0. */
function sharesOf(word, category) {
  const series = word.series.filter((row) => row.category === category);
  const totals = periods.map(() => 0);
  for (const row of series) row.period.forEach((step, i) => (totals[step] += row.count[i]));
  const share = (thousandths) => (thousandths == null ? undefined : thousandths / 1000);
  return series.flatMap((row) =>
    totals.flatMap((total, step) => {
      const i = row.period.indexOf(step);
      const count = row.count[i] ?? 0;
      const [low, high] = [share(row.low?.[i]), share(row.high?.[i])];
      return total ? [{ step, value: row.value, count, total, share: count / total, low, high }] : [];
    }),
  );
}

function classShares(pos, { category, value }) {
  const row = classes.find((row) => row.pos === pos && row.category === category && row.value === value);
  const steps = row ? d3.range(periods.length).filter((step) => meta.periods[step].tokens) : [];
  return steps.map((step) => ({ step, share: row.share[row.period.indexOf(step)] ?? 0 }));
}
