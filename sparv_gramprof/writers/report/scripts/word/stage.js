// A word's large chart, and what it can show: the senses, the frequency, or a feature, which is a category's value.

const FREQUENCY = "frequency";
const isFeature = (choice) => choice?.category != null;
const nameOf = (choice) => (isFeature(choice) ? tag(choice) : choice);

/** The commonest values of some words, by category, the highest-scoring category first. */
function featuresOf(shown) {
  const scores = d3.rollup(
    shown.flatMap((word) => word.categories),
    (rows) => d3.max(rows, (row) => row.score),
    (row) => row.category,
  );
  const common = shown.flatMap((word) => word.series).filter((row) => row.value != null && row.is_common);
  return d3.sort(
    d3.groups(common, tag).map(([, [{ category, value }]]) => ({ category, value })),
    (row) => -(scores.get(row.category) ?? -1),
    (row) => row.category,
  );
}

/** What to show first. Two words get one measure: the first finding that both can show. */
function firstChoice(shown) {
  if (shown.every((word) => word.senses.length > 1)) return SENSES;
  const isShared = ({ category }) => shown.every((word) => word.series.some((row) => row.category === category));
  const findings = shown.filter(hasFinding).map(({ category, value }) => ({ category, value }));
  return findings.find(isShared) ?? FREQUENCY;
}

/** The chart of one of the words that are `shown`, on a scale that fits them all. `aside` is the menu. */
function stageOf(word, choice, shown, aside) {
  const options = { subject: fullName(word), aside };
  const instead = (text) => [h("div.without-chart", aside), h("p.note", text)];
  if (!hasCharts(word)) {
    return h("p.note", "To keep the file small, this word has no charts. See the tables, or “gramprof show”.");
  }
  if (choice === FREQUENCY) {
    return figure("Tokens per million", frequencyChart(word, 300, d3.max(shown, highestRate)), options);
  }
  if (choice === SENSES) {
    if (!word.senses.length) return instead(`The language model found no senses of “${word.lemma}”.`);
    return figure("Senses in the sample", sensesChart(word, 300), options);
  }
  const { points, isBound } = sharesOfValue(word, choice);
  if (!points.length) return instead(`Few tokens of “${word.lemma}”, if any, have the category ${choice.category}.`);
  const top = d3.max(shown, (each) => highestShare(each, choice));
  const bound = `${tag(choice)} is among the rarer values of “${word.lemma}”, which this report sums. Its share is at most the line.`;
  return [figure(measureOf(choice), shareChart(word, choice, 300, top), options), isBound && h("p.note", bound)];
}
