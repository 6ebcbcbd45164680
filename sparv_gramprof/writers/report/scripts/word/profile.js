// All categories of a word as small charts, and its word picture.

/** `features` gives the order and the colours, which two words on a page share. */
function profileSection(word, features, choose) {
  const own = d3.group(word.series, (row) => row.category);
  const categories = d3.groups(features, (row) => row.category).filter(([category]) => own.has(category));
  if (!categories.length) return null;
  const isConstant = ([category]) => own.get(category).length === 1;
  const constant = categories.filter(isConstant).map(([category]) => tag(own.get(category)[0]));
  const cards = categories
    .filter((each) => !isConstant(each))
    .map(([category, values]) => {
      const score = word.categories.find((row) => row.category === category)?.score;
      const aside = score != null && h("span.quiet", `score ${decimal(score)}`);
      const chart = categoryChart(
        word,
        category,
        d3.map(values, (row) => row.value),
        choose,
      );
      const options = { subject: fullName(word), heading: category, aside };
      return h("div.card", figure(`Shares of the values of ${category}`, chart, options));
    });
  return section(
    "The whole profile",
    "Choose a value to see its large chart and its sentences. Pale bars rest on fewer than ten observations.",
    cardGrid(cards, "categories"),
    constant.length > 0 && h("p.note.constant", `Without variation: ${constant.join(", ")}.`),
  );
}

const MOST_FILLERS = 8;

/** The slots and their fillers. The finding's come first, and then those that rise or fall. */
function collocatesSection(word) {
  if (!word.word_picture.length) return null;
  const isInFinding = (row) => word.category === `filler:${row.slot}`;
  const isFinding = (row) => isInFinding(row) && word.value === row.filler;
  const precedence = (row) => (isFinding(row) ? 0 : row.trend === "steady" ? 2 : 1);
  const slots = d3.sort(
    d3.groups(word.word_picture, (row) => row.slot),
    ([, rows]) => (isInFinding(rows[0]) ? 0 : d3.min(rows, precedence)),
  );
  const cards = slots.map(([slot, rows]) => {
    const amount = (side) => (row) => [
      percent(row[`share_${side}`]),
      " ",
      h("span.quiet", `(${whole(row[`count_${side}`])})`),
    ];
    const columns = [
      [slot, (row) => [h("bdi.lemma", row.filler), " ", trendArrow(row)]],
      ...SIDES.map((side) => [side, amount(side), true]),
    ];
    const sorted = d3.sort(rows, precedence);
    const rest = sorted.slice(MOST_FILLERS);
    const more = rest.length > 0 && folding(`More fillers (${rest.length})`, table(columns, rest));
    return h("div.card.slot", table(columns, sorted.slice(0, MOST_FILLERS)), more);
  });
  return section(
    "Word picture",
    "The words that fill its slots, with those that rise ▲ or fall ▼ first.",
    cardGrid(cards, "slots"),
  );
}
