// A word's page, and two of them side by side.

function findWord(lemma, pos) {
  return ranking.find((word) => word.lemma === lemma && (pos == null || (word.pos ?? "") === pos));
}

/** The values that some words have, by category, the highest-scoring category first. */
function featuresOf(shown) {
  const scores = d3.rollup(
    shown.flatMap((word) => word.categories),
    (rows) => d3.max(rows, (row) => row.score),
    (row) => row.category,
  );
  const features = d3
    .groups(
      shown.flatMap((word) => word.series).filter((row) => row.value != null),
      tag,
    )
    .map(([, [row]]) => row);
  return d3.sort(
    features,
    (row) => -(scores.get(row.category) ?? -1),
    (row) => row.category,
  );
}

async function wordPage(parameters) {
  await server.findWords?.(parameters);
  const wanted = d3.map(parameters.getAll("lemma").slice(0, 2), (lemma, i) => [
    lemma,
    findWord(lemma, parameters.getAll("pos")[i]),
  ]);
  const missing = wanted.find(([, word]) => !word);
  if (missing || !wanted.length) {
    return [
      h("h1.small", `“${missing?.[0] ?? ""}” is not in this report`),
      h("p.note", meta.omitted),
      h("a", { href: link("words") }, "See the ranking →"),
    ];
  }
  const shown = await Promise.all(wanted.map(([, word]) => detailsOf(word)));
  const features = featuresOf(shown);
  const fellows = isEmbedded ? [] : await Promise.all(shown.map(fellowsSection));
  const stages = shown.map(() => h("div.card.stage"));

  /** Put a value, or else the frequency, in a word's large chart. */
  function stage(word, feature) {
    const area = stages[shown.indexOf(word)];
    const options = [["-1", "frequency"], ...features.map((row, i) => [`${i}`, tag(row)])];
    if (word.senses.length) options.unshift([SENSES, SENSES]);
    const showsSenses = feature === SENSES && word.senses.length > 0;
    const chosen = features.findIndex((row) => feature && tag(row) === tag(feature));
    const aside = menu("Show", options, showsSenses ? SENSES : `${chosen}`, (index) => {
      choose(index === SENSES ? SENSES : features[index]);
      area.querySelector("select").focus();
    });
    const chart = chosen < 0 ? frequencyChart(word, 300) : shareChart(word, feature, 300, shown.length > 1 ? 1 : null);
    const isRare = chosen >= 0 && !word.series.some((row) => tag(row) === tag(feature));
    area.replaceChildren(
      figure(chosen < 0 ? "Tokens per million" : measureOf(feature), chart, { subject: fullName(word), aside }),
    );
    if (showsSenses)
      area.replaceChildren(figure("Senses in the sample", sensesChart(word, 300), { subject: fullName(word), aside }));
    if (isRare)
      area.append(
        h("p.note", `${tag(feature)} is absent or among the rarer values of “${word.lemma}”, so it has no line here.`),
      );
    if (word.id >= meta.pages && !server.details)
      area.replaceChildren(
        h("p.note", "To keep the file small, this word has no charts. See the tables, or “gramprof show”."),
      );
  }

  function choose(feature) {
    parameters.set("show", feature === SENSES ? SENSES : feature ? tag(feature) : "frequency");
    if (!isEmbedded) history.replaceState(null, "", link(shown.length > 1 ? "compare" : "word", parameters));
    for (const word of shown) stage(word, feature);
  }

  const asked = parameters.get("show");
  const named = asked === SENSES ? SENSES : features.find((row) => tag(row) === asked);
  for (const word of shown) stage(word, asked ? named : word.senses.length > 1 ? SENSES : hasFinding(word) && word);
  document.title = `${shown.map(fullName).join(" and ")}: ${meta.title}`;
  const articles = shown.map((word, i) => {
    const showLarge = (feature) => (
      choose(feature),
      stages[i].querySelector("select").focus(),
      stages[i].scrollIntoView({ block: "center" })
    );
    const parts = [
      titleOf(word, shown.length === 1 && !isEmbedded),
      h("p.headline", word.headline),
      h("div.lead", stages[i], evidenceOf(word)),
    ];
    if (!isEmbedded)
      parts.push(
        server.wordPart?.(word),
        sensesSection(word),
        sentencesSection(word),
        fellows[i],
        wordGroupsSection(word),
        profileSection(word, features, showLarge),
        collocatesSection(word),
        usageSection(word),
        pairsSection(word),
      );
    return h(
      "article",
      parts.map((part) => h("div.part", part)),
    );
  });
  return [shown.length > 1 ? h("div.compare", articles) : articles];
}

function titleOf(word, isAlone) {
  const step = (offset, text) => {
    const other = ranking[ranking.indexOf(words[word.id]) + offset];
    return (
      other &&
      h(
        "a.button",
        {
          href: link("word", naming(other)),
          title: fullName(other),
          "aria-label": `${offset < 0 ? "Previous" : "Next"} in the ranking`,
        },
        text,
      )
    );
  };
  const tools = isAlone && h("div.tools", compareBox(word), step(-1, "←"), step(1, "→"));
  return h("div.title", h("h1", wordName(word)), !isTrendOnly(word) && badge(word.status), originBadge(word), trendBadge(word), tools);
}

function compareBox(word) {
  const others = (query) =>
    search(
      query,
      ranking.filter((other) => other.id !== word.id),
    );
  const list = h("datalist", { id: "others" });
  const input = h("input", {
    list: "others",
    placeholder: "Compare with…",
    "aria-label": "Compare with",
    autocomplete: "off",
    required: true,
  });
  const named = () => ranking.find((other) => fullName(other) === input.value) ?? others(input.value)[0];
  input.addEventListener("input", () => {
    list.replaceChildren(
      ...others(input.value)
        .slice(0, 8)
        .map((other) => h("option", { value: fullName(other) })),
    );
    input.setCustomValidity(named() ? "" : "There is no such word in this report.");
  });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = link("compare", [word, named()].flatMap(naming));
  };
  return h("form", { onsubmit }, input, list, h("button.button", "Compare"));
}

function evidenceOf(word) {
  const facts = [
    ["Rank", isEmbedded ? "" : whole(word.rank)],
    ["Score", decimal(word.score)],
    ["Tokens", whole(word.tokens)],
    ["Texts", whole(word.texts)],
  ].filter(([, value]) => value);
  const family = (row) => (row.family === "diversity" ? "diversity of use, which is not change," : row.family);
  const parts = word.contributions
    .filter((row) => row.score >= 0.0005)
    .map((row) => `${family(row)} ${decimal(row.score)}`);
  return h(
    "aside.evidence",
    h(
      "dl",
      facts.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
    ),
    word.evidence && word.evidence.split("\n").map((sentence) => h("p", sentence)),
    word.cautions && h("p.caution", word.cautions),
    parts.length > 0 && h("p.note", `The score is made of: ${parts.join("; ")}.`),
  );
}

function profileSection(word, features, choose) {
  const own = d3.group(word.series, (row) => row.category);
  const categories = d3.groups(features, (row) => row.category).filter(([category]) => own.has(category));
  const constant = categories.filter(([, values]) => values.length === 1).map(([, [row]]) => tag(row));
  const cards = categories
    .filter(([, values]) => values.length > 1)
    .map(([category, values]) => {
      const score = word.categories.find((row) => row.category === category)?.score;
      const aside = score != null && h("span.quiet", `score ${decimal(score)}`);
      const chart = categoryChart(
        word,
        category,
        values.map((row) => row.value),
        choose,
      );
      return h("div.card", figure(category, chart, { subject: fullName(word), aside }));
    });
  if (!categories.length) return null;
  return section(
    "The whole profile",
    "Choose a value to see it in the large chart. Pale bars rest on fewer than ten observations.",
    cardGrid(cards, "categories"),
    constant.length > 0 && h("p.note", `Without variation: ${constant.join(", ")}.`),
  );
}

function usageSection(word) {
  if (!word.frequencies.length) return null;
  const frequency = figure("Tokens per million", frequencyChart(word, Math.max(190, 32 + 20 * word.forms.length)), {
    subject: fullName(word),
  });
  return section(
    "Frequency and word forms",
    "A form that belongs to another word, or one spelling that gives way to another, points to the lemmatiser rather than the language.",
    h("div.grid.wide", h("div.card", frequency), word.forms.length > 0 && h("div.card", formsFigure(word))),
  );
}
