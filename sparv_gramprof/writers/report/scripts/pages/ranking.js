// The ranking. Its search, filters, order and length all live in the address.

const ROWS_AT_A_TIME = 100;
const picked = new Set();

/** Say which word a typed form belongs to, and which filters hide what was looked for. */
function searchNotes(matches, parameters) {
  const query = parameters.get("q")?.trim();
  if (!query) return [];
  if (!matches.length) {
    const elsewhere = meta.omitted && `It may be among the words that are left out. ${meta.omitted}`;
    return [
      server.searchNote?.(query) ?? h("p.note", `No lemma or form in this report matches “${query}”. `, elsewhere),
    ];
  }
  const owners = matches
    .filter(isFormMatch)
    .slice(0, 5)
    .map(({ word }) => wordLink(word));
  const hidden = matches.filter(({ word }) => !passes(word, parameters));
  const isWorthSaying = hidden.some(isWholeMatch) || hidden.length === matches.length;
  return [
    owners.length > 0 && h("p.found", `“${query}” is a form of `, joined(owners, ", "), "."),
    isWorthSaying && hiddenNote(hidden[0].word, parameters),
    !matches.some(isWholeMatch) && server.searchNote?.(query),
  ];
}

function hiddenNote(word, parameters) {
  const names = failedFilters(word, parameters).map(({ label }) => label);
  const unfiltered = [...parameters].filter(([name]) => !FILTERS.some(({ key }) => key === name));
  const reason = ` is hidden by the filter${names.length > 1 ? "s" : ""} ${names.join(" and ")}. `;
  return h("p.found", wordLink(word), reason, h("a", { href: link("words", unfiltered) }, "Search without filters"));
}

/** The bar that collects two ticked words for a comparison. */
function compareTray(body) {
  const tray = h("div.tray");
  function update() {
    for (const box of body.querySelectorAll("input")) box.checked = picked.has(words[box.value]);
    const chips = [...picked].map((word) =>
      h(
        "button.chip",
        { onclick: () => pick(word, false), "aria-label": `Remove ${fullName(word)}` },
        word.lemma,
        " ×",
      ),
    );
    const compare = h("a.button", { href: link("compare", [...picked].flatMap(naming)) }, "Compare");
    fill(tray, chips, picked.size === 2 ? compare : "Tick one more word to compare").hidden = !picked.size;
  }
  function pick(word, isPicked) {
    isPicked ? picked.add(word) : picked.delete(word);
    if (picked.size > 2) picked.delete([...picked][0]);
    update();
  }
  body.addEventListener("change", ({ target }) => pick(words[target.value], target.checked));
  update();
  return tray;
}

function rankingRow(word, parameters) {
  const label = `Compare ${fullName(word)}`;
  const box = h("input", { type: "checkbox", value: word.id, checked: picked.has(word), "aria-label": label });
  const cells = COLUMNS.map(({ key, title, cell, number }) =>
    h(`td.${key}${number ? ".number" : ""}`, { "data-label": title }, cell(word, parameters)),
  );
  return h("tr", h("td.pick", box), cells);
}

async function rankingPage(parameters) {
  const matches = await search(parameters.get("q") ?? "");
  const [body, count, notes] = [h("tbody"), h("p.count", { role: "status" }), h("div.notes")];
  const headings = COLUMNS.map((column) => columnHeading(column, change));
  const sorting = sortMenu(parameters, change);
  const more = h("p.more", h("button.button", { onclick: showMore }, "Show more"));
  let found;

  function addRows(number) {
    body.append(...found.slice(body.rows.length, number).map((word) => rankingRow(word, parameters)));
    more.hidden = body.rows.length === found.length;
  }

  function showMore() {
    const first = body.rows.length;
    addRows(first + ROWS_AT_A_TIME);
    parameters.set("rows", body.rows.length);
    keepInAddress(link("words", parameters));
    body.rows[first].querySelector("a").focus();
  }

  function list() {
    found = sortedWords(
      matches.map(({ word }) => word).filter((word) => passes(word, parameters)),
      parameters,
    );
    const [sort, order] = [parameters.get("sort") ?? "rank", parameters.get("order") ?? "ascending"];
    COLUMNS.forEach(({ key }, i) =>
      d3.select(headings[i]).attr("aria-sort", key === parameters.get("sort") ? order : null),
    );
    sorting.querySelector("select").value = `${sort} ${order}`;
    count.textContent = found.length ? counted(found.length, "word") : "No word listed";
    const unlisted = unlistedNote(parameters);
    fill(notes, searchNotes(matches, parameters), unlisted && h("p.found", unlisted));
    fill(body);
    addRows(Math.max(+parameters.get("rows") || 0, ROWS_AT_A_TIME));
  }

  function change(values) {
    for (const [key, value] of Object.entries({ ...values, rows: null })) {
      value ? parameters.set(key, value) : parameters.delete(key);
    }
    keepInAddress(link("words", parameters));
    list();
  }

  list();
  const isOpen = innerWidth > 640 || activeFilters(parameters).length > 0;
  const menus = h("div.filters", filterMenus(parameters, change));
  const head = h("tr", h("th.pick", { scope: "col", "aria-label": "Compare" }), headings);
  const terms = explained("Rank", "Share", "Over time", "When", "Frequency", "Score", "q", "Own change");
  return [
    h("h1.small", "Words, most interesting first"),
    h("details.filtering", { open: isOpen }, h("summary", "Filters"), menus),
    h("div.listing", terms, h("div.sorting", sorting), count),
    notes,
    h("div.card.flush.scroll", h("table.ranking", h("thead", head), body)),
    more,
    h("p.note", meta.omitted),
    compareTray(body),
  ];
}
