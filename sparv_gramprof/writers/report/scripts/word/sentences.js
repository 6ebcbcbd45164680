// The sentences and queries behind a word's large chart.

/** Return the part of a sentence on one side of its word, with the partner marked if it is there. */
function withPartner(text, start, partner) {
  if (!partner || !text) return text;
  const [letters, end] = [[...text], start + [...partner].length];
  if (start < 0 || end > letters.length) return text;
  return [letters.slice(0, start).join(""), h("u.partner", partner), letters.slice(end).join("")];
}

function concordanceLine({ left, word, right, cut, partner, partner_offset: offset, ...place }) {
  const length = (text) => [...(text ?? "")].length;
  const dots = (end) => (cut === end || cut === "both") && h("span.cut", { title: "The sentence goes on" }, " … ");
  const before = withPartner(left, length(left) + 1 + offset, offset < 0 && partner);
  const after = withPartner(right, offset - length(word) - 1, offset > 0 && partner);
  return h(
    "blockquote",
    h("p", { dir: "auto" }, dots("left"), before, " ", h("mark", word), " ", after, dots("right")),
    h("cite", [dashed(place.period), place.text, place.sentence_id].filter(Boolean).join(" · ")),
  );
}

function queryLine({ cqp, url, hits }) {
  const text = hits == null ? "Search in Korp ↗" : `Hits in Korp: ${whole(hits)} ↗`;
  const korp = /^https?:\/\//i.test(url) && h("a", { href: url, target: "_blank", rel: "noreferrer" }, text);
  return h("p.query", h("code", { tabindex: 0 }, cqp), korp);
}

/** The command that lists every line of a word or of one of its values. */
function linesCommand(word, feature) {
  const quoted = (text) =>
    /^[\p{L}\p{N}_][\p{L}\p{N}_:=.+-]*$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  const options = [
    word.pos && `--pos ${quoted(word.pos)}`,
    feature && `--value ${quoted(`${feature.category}=${feature.value}`)}`,
  ];
  const lemma = quoted(word.lemma);
  const parts = word.lemma.startsWith("-") ? [...options, "--", lemma] : [lemma, ...options];
  return ["gramprof lines", ...parts].filter(Boolean).join(" ");
}

/** Return the value of the same category that moved most the other way, among those that have sentences. */
function counterpartOf(word, feature) {
  const shift = (each) => {
    const [before, after] = SIDES.map((side) => onSide(word, sharesOfValue(word, each).points, side).share);
    return after - before;
  };
  const direction = Math.sign(shift(feature));
  const quoted = word.examples.filter((row) => row.category === feature.category && row.value !== feature.value);
  const others = d3.groups(quoted, tag).map(([, [{ category, value }]]) => ({ category, value }));
  return d3.least(others, (other) => direction * shift(other));
}

/** Return a few sentences that show any use of the word on a side, from different texts. */
function anyUses(word, side) {
  const lines = word.examples.filter((row) => row.side === side && !row.is_of_trend);
  return d3
    .groups(lines, (row) => row.text)
    .slice(0, 3)
    .map(([, [row]]) => ({ ...row, partner: null }));
}

/** One value on one side: its count there, its sentences and its query. */
function valuePart(word, feature, side, isCounterpart) {
  const fits = (row) => row.side === side && tag(row) === tag(feature);
  const { points, isBound } = sharesOfValue(word, feature);
  const { count, total, share } = onSide(word, points, side);
  const amount = !isBound && total > 0 && `${whole(count)} of ${whole(total)}, ${percent(share)}`;
  const lines = word.examples.filter(fits).map(concordanceLine);
  const isAbsent = !isBound && points.length > 0 && !count;
  const lack = isAbsent ? "The word is never used so here." : "This report has no sentence for it.";
  return h(
    isCounterpart ? "div.value.counterpart" : "div.value.chosen",
    h("h4", isCounterpart && "Instead: ", tag(feature), " ", h("span.quiet", amount)),
    lines.length ? lines : word.examples.length > 0 && h("p.note", lack),
    !isCounterpart && word.queries.filter(fits).map(queryLine),
  );
}

function valueSides(word, feature) {
  const counterpart = counterpartOf(word, feature);
  return SIDES.map((side) => {
    const parts = [valuePart(word, feature, side), counterpart && valuePart(word, counterpart, side, true)];
    const others = parts.some((part) => part?.querySelector("blockquote")) ? [] : anyUses(word, side);
    const fallback = others.length > 0 && h("div.value", h("h4", "Other uses"), others.map(concordanceLine));
    return [word[side], [parts, fallback]];
  });
}

/** The sides of a change in frequency, if that is the finding, and else those of the change in grammar. */
function frequencySides(word) {
  const isAboutFrequency = isTrendOnly(word) || word.category == null;
  return SIDES.map((side) => {
    const fits = (row) => row.side === side && row.value == null;
    const lines = (isAboutFrequency ? word.examples.filter(fits) : anyUses(word, side)).map(concordanceLine);
    const absentOn = { new: "before", lost: "after" }[word.apparent_status ?? word.status];
    const lack = side === absentOn ? "The word does not occur here." : "This report has no sentence from here.";
    const none = word.examples.length > 0 && h("p.note", lack);
    return [
      word[isTrendOnly(word) ? `trend_${side}` : side],
      [lines.length ? lines : none, word.queries.filter(fits).map(queryLine)],
    ];
  });
}

/** The sentences before and after for a value, or without one for the word as a whole. */
function sentencesSection(word, feature) {
  const command = meta.is_quotable && h("p.note.command", "Every line: ", h("code", linesCommand(word, feature)));
  if (!word.examples.length && !word.queries.length) return command;
  const sides = (feature ? valueSides(word, feature) : frequencySides(word)).map(([name, content], i) =>
    h("div.side", h("h3", meta.axis_is_time && `${capital(SIDES[i])} `, h("span.quiet", name)), content),
  );
  const card = h("div.card.sides", sides);
  if (!word.examples.length) return section("Queries", "They find the chart's tokens in the corpus.", card);
  const marks = card.querySelector(".partner") ? " The word that gives the value is underlined." : "";
  return section("Sentences", `A sample of the uses in the chart, which follows the menu Show.${marks}`, card, command);
}
