// The small labels of a word: its status, the origin of its change, and its trend.

const ORIGINS = { own: "its own change", drift: "drift of its class" };
const ARROWS = { rising: "▲", falling: "▼" };

/** Other words may depart from their class too, but have no change whose origin could be told. */
const originOf = (word) => (word.status === "changed" ? word.origin : null);

const badge = (status) => status && h(`span.badge.${status}`, meta.statuses[status][0]);
const originBadge = (word) => originOf(word) && h("span.badge", ORIGINS[word.origin]);
const trendArrow = ({ trend }) =>
  ARROWS[trend] && h(`span.${trend}`, { role: "img", "aria-label": trend }, ARROWS[trend]);
const trendBadge = (word) => word.trend && h("span.badge", trendArrow(word), ` ${word.trend}`);
/** A word's status, or its trend if that is all there is to say. */
const findingBadge = (word) => (isTrendOnly(word) ? trendBadge(word) : badge(word.status));

const factorOf = ({ trend_ratio: ratio }) => (ratio < 1 ? `÷${rounded(1 / ratio)}` : `×${rounded(ratio)}`);
const trendCell = (word) => word.trend && [trendArrow(word), " ", factorOf(word)];
