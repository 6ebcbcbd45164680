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
const SIDES = ["before", "after"];
const measures = d3.rollup(
  meta.measures,
  ([row]) => row[2],
  (row) => row[0],
  (row) => row[1],
);

const measureOf = (row) => capital(measures.get(row.category)?.get(row.value) ?? `share of ${tag(row)}`);
const isTrendOnly = (word) => word.trend != null && meta.without_finding.includes(word.status);
const hasFinding = (word) => word.category != null && word.status !== "too_rare" && !isTrendOnly(word);
const hasCharts = (word) => word.id < meta.pages || Boolean(server.details);
const dateOf = (word) => (isTrendOnly(word) ? word.trend_at : word.change_at);

/** Return a word by its name. Without a part of speech, it is the commonest word with that lemma. */
function findWord(lemma, pos) {
  const named = ranking.filter((word) => word.lemma === lemma && (pos == null || (word.pos ?? "") === pos));
  return d3.greatest(named, (word) => word.tokens);
}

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

/** Return the points of one value, and whether they only bound it, because the report has it summed with others. */
function sharesOfValue(word, { category, value }) {
  const byValue = d3.group(sharesOf(word, category), (d) => d.value);
  if (byValue.has(value)) return { points: byValue.get(value), isBound: false };
  if (byValue.has(null)) return { points: byValue.get(null), isBound: true };
  const [any = []] = byValue.values();
  return { points: any.map(({ step, total }) => ({ step, value, count: 0, total, share: 0 })), isBound: false };
}

/** Return the `count`, `total` and `share` of some points before the word's main change, or after it. */
function onSide(word, points, side) {
  const [first, last] = ["from", "to"].map((end) => periods.indexOf(word[`${side}_${end}`]));
  const within = points.filter((d) => d.step >= first && d.step <= last);
  const [count, total] = [d3.sum(within, (d) => d.count), d3.sum(within, (d) => d.total)];
  return { count, total, share: total ? count / total : null };
}

/** Return a word's frequency in each period that has texts. */
function ratesOf({ frequencies: [row] }) {
  return meta.periods.flatMap(({ tokens }, step) => {
    const i = row?.period.indexOf(step);
    const [count, texts] = [row?.count[i] ?? 0, row?.texts[i] ?? 0];
    return tokens ? [{ step, count, texts, total: tokens, rate: (1e6 * count) / tokens }] : [];
  });
}

function classShares(pos, { category, value }) {
  const row = classes.find((row) => row.pos === pos && row.category === category && row.value === value);
  const steps = row ? d3.range(periods.length).filter((step) => meta.periods[step].tokens) : [];
  return steps.map((step) => {
    const i = row.period.indexOf(step);
    return { step, count: row.count[i] ?? 0, share: row.share[i] ?? 0 };
  });
}
