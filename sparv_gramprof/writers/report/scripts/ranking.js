// The ranking: search, filters and sorting, all of which live in the address.

const ROWS_AT_A_TIME = 100;
const picked = new Set();

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
const collator = new Intl.Collator(
  Intl.Collator.supportedLocalesOf(/^[a-z]{2,3}$/.test(meta.language) ? meta.language : []),
);
const shiftOf = (word) => (hasFinding(word) ? word.share_after - word.share_before : null);
const shares = (word) => `${percent(word.share_before)} → ${percent(word.share_after)}`;

// `sort` gives the value to sort by, and `falling` says that the first click puts large values first.
const COLUMNS = [
  { key: "rank", title: "#", sort: (word) => word.rank, cell: (word) => whole(word.rank), number: true },
  {
    key: "word",
    title: "Word",
    sort: (word) => word.lemma,
    cell: wordLink,
  },
  {
    key: "status",
    title: "Status",
    sort: (word) => word.status,
    cell: (word) => [findingBadge(word), word.status === "changed" && word.origin && h("span.origin", word.origin)],
  },
  {
    key: "what",
    title: "What moved most",
    sort: (word) => (hasFinding(word) ? tag(word) : null),
    cell: (word) => hasFinding(word) && h("span.tag", { title: measureOf(word) }, tag(word)),
  },
  {
    key: "shift",
    title: "Share",
    sort: shiftOf,
    falling: true,
    cell: (word) => hasFinding(word) && shares(word),
    number: true,
  },
  { key: "sparkline", title: "Over time", cell: sparkline },
  {
    key: "when",
    title: "When",
    sort: (word) => dateOf(word) && periods.indexOf(dateOf(word)),
    cell: (word) => dashed(dateOf(word)),
  },
  { key: "trend", title: "Frequency", sort: (word) => word.trend_ratio, falling: true, cell: trendCell, number: true },
  {
    key: "score",
    title: "Score",
    sort: (word) => word.score,
    falling: true,
    cell: (word) => decimal(word.score),
    number: true,
  },
  { key: "q", title: "q", sort: (word) => word.q, cell: (word) => chance(word.q), number: true },
  {
    key: "tokens",
    title: "Tokens",
    sort: (word) => word.tokens,
    falling: true,
    cell: (word) => whole(word.tokens),
    number: true,
  },
].filter(({ key }) => !["q", "trend"].includes(key) || words.some((word) => word[key] != null));

const newSpellings = new Map(meta.spellings);

/** Return the words that match a query or are its new spelling, exact matches first. Case and accents are ignored. */
function search(query, among = ranking) {
  const typed = query.trim().normalize("NFC");
  const wanted = folded(typed);
  if (!typed) return among;
  const respelled = newSpellings.get(typed);
  const found = among.filter(
    (word) => (word.folded ??= folded(word.lemma)).includes(wanted) || word.lemma === respelled,
  );
  return d3.sort(found, (word) =>
    [typed, respelled].includes(word.lemma) ? 0 : word.folded === wanted ? 1 : word.folded.startsWith(wanted) ? 2 : 3,
  );
}

function matching(parameters) {
  const wanted = ["status", "pos", "category", "origin", "trend", "group"]
    .filter((key) => parameters.get(key))
    .map((key) => [key, parameters.get(key)]);
  const fewest = +parameters.get("tokens") || 0;
  const kept = ranking.filter((word) => word.tokens >= fewest && wanted.every(([key, value]) => `${word[key]}` === value));
  const found = search(parameters.get("q") ?? "", kept);
  const sort = COLUMNS.find(({ key }) => key === parameters.get("sort"))?.sort;
  if (!sort) return found;
  const sign = parameters.get("order") === "descending" ? -1 : 1;
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  const known = found.filter((word) => sort(word) != null).sort((a, b) => sign * compare(sort(a), sort(b)));
  return known.concat(found.filter((word) => sort(word) == null));
}

function rankingPage(parameters) {
  const [head, body, count, more, tray] = [
    h("tr"),
    h("tbody"),
    h("p.count", { role: "status" }),
    h("p.more"),
    h("div.tray"),
  ];

  function change(values) {
    for (const [key, value] of Object.entries(values)) value ? parameters.set(key, value) : parameters.delete(key);
    history.replaceState(null, "", link("words", parameters));
    fill();
  }

  function heading({ key, title, sort, falling, number }) {
    const cell = h(`th.${key}`, { scope: "col" });
    const onclick = () => {
      const now = cell.getAttribute("aria-sort");
      change({ sort: key, order: (now ? now === "ascending" : falling) ? "descending" : "ascending" });
    };
    cell.classList.toggle("number", !!number);
    cell.append(sort ? h("button", { onclick }, title) : title);
    return cell;
  }

  function pick(word, isPicked) {
    isPicked ? picked.add(word) : picked.delete(word);
    if (picked.size > 2) picked.delete([...picked][0]);
    for (const box of body.querySelectorAll("input")) box.checked = picked.has(words[box.value]);
    showTray();
  }

  function showTray() {
    const action =
      picked.size === 2
        ? h("a.button", { href: link("compare", [...picked].flatMap(naming)) }, "Compare")
        : "Tick one more word to compare";
    const chips = [...picked].map((word) =>
      h(
        "button.chip",
        { onclick: () => pick(word, false), "aria-label": `Remove ${fullName(word)}` },
        word.lemma,
        " ×",
      ),
    );
    tray.replaceChildren(...chips, action);
    tray.hidden = !picked.size;
  }

  function row(word) {
    const onchange = (event) => pick(word, event.target.checked);
    const box = h("input", {
      type: "checkbox",
      value: word.id,
      checked: picked.has(word),
      "aria-label": `Compare ${fullName(word)}`,
      onchange,
    });
    return h(
      "tr",
      h("td.pick", box),
      COLUMNS.map(({ key, cell, number }) => h(`td.${key}${number ? ".number" : ""}`, cell(word))),
    );
  }

  function fill() {
    const found = matching(parameters);
    const extend = () => {
      body.append(...found.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME).map(row));
      more.hidden = body.rows.length === found.length;
    };
    for (const cell of head.cells) {
      const isSorted = cell.classList.contains(parameters.get("sort"));
      isSorted
        ? cell.setAttribute("aria-sort", parameters.get("order") ?? "ascending")
        : cell.removeAttribute("aria-sort");
    }
    count.textContent = found.length
      ? `${whole(found.length)} word${found.length === 1 ? "" : "s"}`
      : "No word matches";
    body.replaceChildren();
    more.replaceChildren(h("button.button", { onclick: extend }, "Show more"));
    extend();
  }

  const filter = (label, key, options) =>
    options.length > 0 &&
    menu(label, [["", "any"], ...options], parameters.get(key) ?? "", (value) => change({ [key]: value }));
  const present = (key, label = (value) => value) =>
    d3
      .sort(new Set(words.map((word) => word[key])))
      .filter(Boolean)
      .map((value) => [value, label(value)]);
  const filters = [
    filter(
      "Status",
      "status",
      Object.entries(meta.statuses)
        .filter(([, [, n]]) => n)
        .map(([status, [label]]) => [status, label]),
    ),
    filter("Part of speech", "pos", present("pos")),
    filter("Category", "category", present("category")),
    filter(
      "Origin",
      "origin",
      present("origin", (origin) => ORIGINS[origin]),
    ),
    filter("Trend", "trend", present("trend")),
    filter(
      "Group",
      "group",
      meta.groups.map((group) => [`${group.group}`, `${group.group}: ${tag(group)}`]),
    ),
    filter(
      "Frequency",
      "tokens",
      [20, 50, 100, 500, 1000, 10000].map((n) => [`${n}`, `${whole(n)} tokens or more`]),
    ),
  ];
  head.append(h("th.pick", { scope: "col", "aria-label": "Compare" }), ...COLUMNS.map(heading));
  fill();
  showTray();
  return [
    h("h1.small", "Words, most interesting first"),
    h("div.filters", filters, count),
    h("div.card.flush.scroll", h("table.ranking", h("thead", head), body)),
    more,
    h("p.note", "A blue line is the share of what moved most, and a grey one is frequency. ", meta.omitted),
    tray,
  ];
}
