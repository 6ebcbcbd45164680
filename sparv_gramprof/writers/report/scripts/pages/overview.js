// The first page: what was found, and how far to trust it. The findings go from the broadest to the single word.

const MEANINGS = {
  changed: meta.settings.method === "contextual" ? "its contexts moved" : "its grammar moved",
  artefact: "has another cause",
  new: "absent at first",
  lost: "absent later on",
  no_evidence: "could be chance",
  stable: "low in the ranking",
  not_examined: "not read by the model",
  too_rare: "cannot be judged",
};

async function overviewPage() {
  const sections = [
    await sharedChangesSection(),
    variablesSection(),
    await strongestSection(),
    trendsSection(),
    await replacementsSection(),
    ...reformSections(),
    driftSection(),
    corpusSection(),
    aboutSection(),
  ].filter(Boolean);
  const [size, judged, ...besides] = meta.found;
  const answer = h(
    "div",
    h("h1", meta.headline),
    h("p.lede", size, " ", judged),
    statusTiles(),
    h("p.besides", besides.join(" ")),
  );
  return [h("div.opening", answer, trustCard()), contentsOf(sections), sections];
}

function statusTiles() {
  const listed = d3.rollup(
    words,
    (each) => each.length,
    (word) => word.status,
  );
  const tiles = Object.entries(meta.statuses)
    .filter(([status, [, count]]) => count || status === "changed")
    .map(([status, [label, count]]) => {
      const here = listed.get(status) ?? 0;
      const meaning = [MEANINGS[status], here < count && `; ${here ? whole(here) : "none"} listed here`];
      const content = [h("strong", whole(count)), h("span", label), h("small", meaning)];
      return h(`a.tile.${status}`, { href: link("words", { status }) }, content);
    });
  return h("div.tiles", tiles);
}

function trustCard() {
  const drift = meta.shifts.slice(0, 1).map((shift) => `Whole word classes drift. ${shift.headline}`);
  const items = [...meta.trust, ...drift].map((sentence) => h("li", sentence));
  const [first, rest] = [items.slice(0, 2), items.slice(2)];
  return h(
    "aside.card.trust",
    h("h2", "How far to trust it"),
    h("ul", first),
    rest.length > 0 && folding(`More to keep in mind (${rest.length})`, h("ul", rest)),
    meta.notes.map((note) => h("p.caution", note)),
  );
}

/** Buttons that lead to the sections. The address is taken by the pages, so they cannot be links. */
function contentsOf(sections) {
  const buttons = sections.map(({ firstChild: heading }) => {
    heading.tabIndex = -1;
    const onclick = () => {
      heading.focus({ preventScroll: true });
      heading.scrollIntoView();
    };
    return h("button", { onclick }, heading.textContent);
  });
  return h("div.contents", { role: "navigation", "aria-label": "On this page" }, buttons);
}

async function strongestSection() {
  const isShown = (word) => hasFinding(word) || meta.settings.method === "contextual";
  const changed = ranking.filter((word) => word.status === "changed" && isShown(word) && word.id < meta.pages);
  const strongest = await Promise.all(changed.slice(0, 6).map(detailsOf));
  if (!strongest.length) return null;
  const hasClass = strongest.some((word) => classShares(word.word_class, word).length);
  const key = hasClass ? "Blue is the word, and the dashed grey line is its whole word class." : null;
  const all = h(
    "a",
    { href: link("words", { status: "changed" }) },
    `See all changed words (${whole(meta.statuses.changed[1])}) →`,
  );
  return section(
    "The strongest changes",
    strongest[0].senses.length ? "Each colour is a sense of the word." : key,
    h("div.grid", strongest.map(findingCard)),
    h("p.more", all),
  );
}

function findingCard(word) {
  const [title, chart] = word.senses.length
    ? ["Senses in the sample", sensesChart(word, 150)]
    : [measureOf(word), shareChart(word, word, 150)];
  const heading = [wordLink(word), " ", originBadge(word), verdictBadge(word)];
  return h(
    "div.card.finding",
    figure(title, chart, { subject: fullName(word), heading, hasLegend: false }),
    h("p", word.headline),
    word.cautions && h("p.note", word.cautions),
  );
}
