// The filters of the ranking. Each has a `key` in the address, its `options`, and a `test` of a word.

/** With the filter on a word's own change, the category that counts is the one in which it departs from its class. */
const categoryOf = (word, parameters) => (parameters.get("origin") === "own" ? word.own_category : word.category);
/** With the filter on trends, the date that counts is the trend's. */
const whenOf = (word, parameters) => (parameters.get("trend") ? word.trend_at : dateOf(word));

const valuesInIndex = (...keys) =>
  d3.sort(new Set(keys.flatMap((key) => words.map((word) => word[key])))).filter(Boolean);
const plainOptions = (values) => values.map((value) => [value, value]);
const isEqual = (key) => (word, value) => `${word[key]}` === value;

/** A filter on the date. In a typed address, the start of a period's name, such as its first year, will do. */
function dateFilter(key, label, isInside) {
  const stepOf = (name) =>
    periods.includes(name) ? periods.indexOf(name) : periods.findIndex((each) => each.startsWith(name));
  return {
    key,
    label,
    options: () => (periods.length > 2 ? periods.map((period) => [period, dashed(period)]) : []),
    chosen: (value) => periods[stepOf(value)],
    test: (word, value, parameters) => {
      const date = whenOf(word, parameters);
      return date != null && isInside(periods.indexOf(date), stepOf(value));
    },
  };
}

const FILTERS = [
  {
    key: "status",
    label: "Status",
    options: () =>
      Object.entries(meta.statuses).flatMap(([status, [label, count]]) => (count ? [[status, label]] : [])),
    test: isEqual("status"),
  },
  { key: "pos", label: "Part of speech", options: () => plainOptions(valuesInIndex("pos")), test: isEqual("pos") },
  {
    key: "category",
    label: "Category",
    options: () => plainOptions(valuesInIndex("category", "own_category")),
    test: (word, value, parameters) => categoryOf(word, parameters) === value,
  },
  {
    key: "origin",
    label: "Origin",
    options: () => Object.keys(meta.totals.origin).map((origin) => [origin, ORIGINS[origin]]),
    test: (word, value) => originOf(word) === value,
  },
  dateFilter("from", "From", (step, first) => step >= first),
  dateFilter("to", "To", (step, last) => step <= last),
  { key: "trend", label: "Trend", options: () => plainOptions(valuesInIndex("trend")), test: isEqual("trend") },
  {
    key: "group",
    label: "Group",
    options: () => meta.groups.map((group) => [`${group.group}`, `${group.group}: ${tag(group)}`]),
    test: isEqual("group"),
  },
  {
    key: "tokens",
    label: "Frequency",
    options: () => [20, 50, 100, 500, 1000, 10000].map((n) => [`${n}`, `${whole(n)} tokens or more`]),
    test: (word, value) => word.tokens >= +value,
  },
  { key: "verdict", label: "Verdict", options: verdictOptions, test: hasVerdict },
];

const activeFilters = (parameters) => FILTERS.filter(({ key }) => parameters.get(key));
const failedFilters = (word, parameters) =>
  activeFilters(parameters).filter(({ key, test }) => !test(word, parameters.get(key), parameters));
const passes = (word, parameters) => !failedFilters(word, parameters).length;

function filterMenus(parameters, change) {
  return FILTERS.map(({ key, label, options, chosen = (value) => value }) => {
    const [known, value] = [options(), parameters.get(key)];
    const onchange = (picked) => change({ [key]: picked });
    return known.length > 0 && menu(label, [["", "any"], ...known], value ? chosen(value) : "", onchange);
  });
}

/** Say so if the run has more words of the chosen kind than the report has room for. */
function unlistedNote(parameters) {
  for (const { key, test } of activeFilters(parameters)) {
    const value = parameters.get(key);
    const total = key === "status" ? meta.statuses[value]?.[1] : meta.totals[key]?.[value];
    const listed = d3.sum(words, (word) => test(word, value, parameters));
    if (listed < total) {
      const share = `${listed ? whole(listed) : "none"} of the ${counted(total, "word")}`;
      return `To keep the file small, this report lists ${share} with this ${key}. All are in scores.tsv.`;
    }
  }
  return null;
}
