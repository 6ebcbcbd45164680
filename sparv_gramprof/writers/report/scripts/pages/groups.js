// Groups of words that moved the same way at the same time.

const MOST_NAMED = 8;
// No word counts for more than this many tokens in a period, so that a frequent one does not decide a group's line.
const MOST_WEIGHT = 5;
const membersOf = d3.group(ranking, (word) => word.group);

async function groupCard(group, most = MOST_NAMED) {
  const members = membersOf.get(group.group) ?? [];
  const charted = await Promise.all(members.filter((word) => word.id < meta.pages).map(detailsOf));
  const observed = charted
    .map((word) => sharesOfValue(word, group))
    .flatMap((each) => (each.isBound ? [] : each.points));
  const weight = (d) => Math.min(d.total, MOST_WEIGHT);
  const points = d3
    .groups(observed, (d) => d.step)
    .map(([step, each]) => ({
      step,
      count: d3.sum(each, (d) => d.count),
      total: d3.sum(each, (d) => d.total),
      share: d3.sum(each, (d) => weight(d) * d.share) / d3.sum(each, weight),
    }));
  const kind = `${whole(group.size)} ${meta.classes[group.word_class] ?? "words"}`;
  const chart = driftChart(
    group,
    d3.sort(points, (d) => d.step),
    `mean of ${kind}`,
  );
  const trend = group.share_after > group.share_before ? "rising" : "falling";
  const heading = [h("span.lemma", kind), " ", h("span.tag", trendArrow({ trend }), " ", tag(group))];
  const names = members.slice(0, most).map((word) => h("a.lemma", { href: link("word", naming(word)) }, word.lemma));
  const all = h("a.all", { href: link("words", { group: group.group }) }, `all ${whole(group.size)} →`);
  return h(
    "div.card.finding.group",
    figure(measureOf(group), chart, { subject: `Group ${group.group}, ${kind}`, heading, hasLegend: false }),
    h("p", group.description),
    h(
      "p.members",
      names.map((name) => [name, " · "]),
      all,
    ),
  );
}

async function sharedChangesSection() {
  if (!meta.groups.length) return null;
  const cards = await Promise.all(meta.groups.slice(0, 6).map((group) => groupCard(group)));
  const columns = [
    ["Group", (group) => h("a", { href: link("words", { group: group.group }) }, group.group), true],
    ["What moved", (group) => group.description],
    ["Words", (group) => h("bdi.lemma", group.words)],
  ];
  const rest = meta.groups.slice(6);
  return section(
    "Changes that words share",
    "Each group moved the same way at the same time, and may be one change in the language or in its style. " +
      `The line is the mean of its words${periods.length > 2 ? ", and orange is that mean before and after" : ""}.`,
    h("div.grid", cards),
    rest.length > 0 && folding(`More groups (${rest.length})`, table(columns, rest)),
  );
}

/** What a word's page says about other words: its group, and the words that it replaces or gives way to. */
async function fellowsSection(word) {
  const group = meta.groups.find((each) => each.group === word.group);
  const pairs = replacements.filter((pair) => pair.some((each) => each.id === word.id));
  const cards = await Promise.all([...(group ? [groupCard(group, 60)] : []), ...pairs.map(replacementCard)]);
  return cards.length > 0 && section("Words that changed with it", null, h("div.grid.wide", cards));
}
