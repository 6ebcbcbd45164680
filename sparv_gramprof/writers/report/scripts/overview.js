// The first page: what was found, and how far to trust it.

const MEANINGS = {
  changed: meta.settings.method === "contextual" ? "its contexts moved" : "its grammar moved",
  artefact: "spelling, tagging or the texts explain it",
  new: "absent at first",
  lost: "absent later on",
  no_evidence: "could be chance",
  stable: "low in the ranking",
  not_examined: "not read by the model",
  too_rare: "cannot be judged",
};

async function overviewPage() {
  const isShown = (word) => hasFinding(word) || meta.settings.method === "contextual";
  const changed = ranking.filter((word) => word.status === "changed" && isShown(word) && word.id < meta.pages);
  const strongest = await Promise.all(changed.slice(0, 6).map(detailsOf));
  const tiles = Object.entries(meta.statuses)
    .filter(([status, [, count]]) => count || status === "changed")
    .map(([status, [label, count]]) =>
      h(
        `a.tile.${status}`,
        { href: link("words", { status }) },
        h("strong", whole(count)),
        h("span", label),
        h("small", MEANINGS[status]),
      ),
    );
  const trust = h(
    "aside.card.trust",
    h("h2", "How far to trust it"),
    h(
      "ul",
      [...meta.trust, ...meta.shifts.slice(0, 1).map((shift) => `Whole word classes drift. ${shift.headline}`)].map(
        (sentence) => h("li", sentence),
      ),
    ),
    meta.notes.map((note) => h("p.caution", note)),
  );
  return [
    h("div.opening", h("div", h("h1", meta.headline), h("p.lede", meta.found.join(" ")), h("div.tiles", tiles)), trust),
    variablesSection(),
    strongest.length > 0 &&
      section(
        "The strongest changes",
        strongest[0].senses.length
          ? "Each colour is a sense of the word."
          : "Blue is the word, and the dashed grey line is its whole word class.",
        h("div.grid", strongest.map(findingCard)),
        h("p.more", h("a", { href: link("words") }, "See the whole ranking →")),
      ),
    await sharedChangesSection(),
    trendsSection(),
    await replacementsSection(),
    ...reformSections(),
    corpusSection(),
    driftSection(),
    section("About this report", meta.omitted, settingsList()),
  ];
}

function findingCard(word) {
  return h(
    "a.card.finding",
    { href: link("word", naming(word)) },
    h("h3", wordName(word), originBadge(word), !word.senses.length && h("span.tag", tag(word))),
    figure(word.headline, word.senses.length ? sensesChart(word, 150) : shareChart(word, word, 150), { bare: true }),
    h("p", word.headline),
    word.cautions && h("p.note", word.cautions),
  );
}

function corpusSection() {
  const bars = (size, noun) =>
    meta.periods.map((row, step) => ({
      step,
      size: size(row),
      title: `${dashed(row.period)}\n${noun}: ${whole(size(row))}`,
    }));
  const isDated = periods.length > 2 && Object.keys(meta.dated).length > 0;
  const figures = [
    figure(
      "Tokens",
      barChart(
        bars((row) => row.tokens, "tokens"),
        { colour: GREY },
      ),
    ),
    figure(
      "Texts",
      barChart(
        bars((row) => row.texts, "texts"),
        { colour: GREY },
      ),
    ),
    isDated &&
      figure("Words whose main change is dated here", barChart(bars((row) => meta.dated[row.period] ?? 0, "words"))),
  ];
  const coverages = [
    ["lemma_coverage", "a lemma"],
    ["feature_coverage", "features"],
    ["parse_coverage", "a parse"],
  ];
  const ranges = coverages.map(([key, name]) => {
    const ends = d3.extent(meta.periods, (row) => row[key]).map(percent);
    return `${[...new Set(ends)].join(" to ") || "none"} have ${name}`;
  });
  const columns = [
    ["Period", (row) => dashed(row.period)],
    ...["Texts", "Tokens", "Units"].map((name) => [name, (row) => whole(row[name.toLowerCase()]), true]),
    ...coverages.map(([key, name]) => [`With ${name}`, (row) => percent(row[key]), true]),
  ];
  return section(
    "The corpus, period by period",
    `Results lean on the periods with most text. Of a period's tokens, ${ranges[0]}, ${ranges[1]} and ${ranges[2]}.`,
    h(
      "div.grid",
      figures.filter(Boolean).map((each) => h("div.card", each)),
    ),
    h("details", h("summary", "Sizes and coverage as a table"), table(columns, meta.periods)),
  );
}

function driftSection() {
  const cards = meta.shifts.map((shift) =>
    h("div.card", figure(`${shift.pos}, ${tag(shift)}`, driftChart(shift)), h("p", shift.headline)),
  );
  const note = cards.length
    ? "The largest shifts of whole word classes between the two halves of the corpus. They are not tested, and they carry many words with them."
    : "No large word class shifts by two points or more between the two halves of the corpus.";
  return section("Drift across the corpus", note, h("div.grid", cards));
}

function settingsList() {
  const columns = [
    ["Option", ([key]) => h("code", key)],
    ["Value", ([, value]) => value],
  ];
  return [
    h("details", h("summary", "Settings ", h("code", meta.signature)), table(columns, Object.entries(meta.settings))),
    h(
      "details",
      h("summary", "Licences of the chart library and the fonts"),
      h("pre", document.getElementById("licences").textContent),
    ),
  ];
}
