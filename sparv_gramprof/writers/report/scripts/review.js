// The user's own verdicts, from the table that `review` names.

const verdictBadge = (word) => word.verdict && h("span.badge.verdict", { title: word.note }, `✎ ${word.verdict}`);
const reviewNote = (word) => word.note && h("p.review-note", h("span.quiet", "Your note: "), h("bdi", word.note));

const NOT_REVIEWED = "(none)";

/** The [value, text] pairs of the filter by verdict. There are none if no word has a verdict. */
function verdictOptions() {
  const verdicts = d3.sort(new Set(words.map((word) => word.verdict).filter(Boolean)));
  return verdicts.length ? [...verdicts.map((verdict) => [verdict, verdict]), [NOT_REVIEWED, "no verdict yet"]] : [];
}

const hasVerdict = (word, verdict) => (word.verdict ?? NOT_REVIEWED) === verdict;
