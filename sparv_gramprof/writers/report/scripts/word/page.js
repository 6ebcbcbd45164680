// A word's page, and two of them side by side.

async function wordPage(parameters) {
  await server.findWords?.(parameters);
  const lemmas = parameters.getAll("lemma").slice(0, 2);
  const wanted = lemmas.map((lemma, i) => findWord(lemma, parameters.getAll("pos")[i]));
  if (!wanted.length || !wanted.every(Boolean)) return missingWord(lemmas[wanted.indexOf(undefined)] ?? "");
  const shown = await Promise.all(wanted.map(detailsOf));
  const features = featuresOf(shown);
  const fellows = isEmbedded ? [] : await Promise.all(shown.map(fellowsSection));
  const [stages, sentences] = ["div.card.stage", "div.sentences"].map((name) => shown.map(() => h(name)));
  const choices = [...(shown.some((word) => word.senses.length) ? [SENSES] : []), FREQUENCY, ...features];
  const byName = new Map(choices.map((choice) => [nameOf(choice), choice]));

  function show(choice) {
    const options = [...byName.keys()].map((name) => [name, name]);
    shown.forEach((word, i) => {
      const aside = menu("Show", options, nameOf(choice), (name) => choose(byName.get(name), i));
      fill(stages[i], stageOf(word, choice, shown, aside));
      fill(sentences[i], sentencesSection(word, isFeature(choice) ? choice : null));
    });
  }

  function choose(choice, i) {
    parameters.set("show", nameOf(choice));
    keepInAddress(link(shown.length > 1 ? "compare" : "word", parameters));
    show(choice);
    stages[i].querySelector("select").focus();
  }

  show(byName.get(parameters.get("show")) ?? firstChoice(shown));
  document.title = `${shown.map(fullName).join(" and ")}: ${meta.title}`;
  const articles = shown.map((word, i) => {
    const showLarge = (feature) => {
      choose(feature, i);
      stages[i].scrollIntoView({ block: "start" });
    };
    const answer = [
      titleOf(word, shown.length === 1 && !isEmbedded),
      [h("p.headline", word.headline), reviewNote(word)],
      h("div.lead", stages[i], evidenceOf(word)),
    ];
    const details = () => [
      server.wordPart?.(word),
      sensesSection(word),
      sentences[i],
      collocatesSection(word),
      fellows[i],
      wordGroupsSection(word),
      profileSection(word, features, showLarge),
      usageSection(word, d3.max(shown, highestRate)),
      pairsSection(word),
    ];
    const parts = [...answer, ...(isEmbedded ? [] : details())].map((part) => h("div.part", part));
    return h("article", { style: `--parts: ${parts.length}` }, parts);
  });
  return shown.length > 1 ? h("div.compare", articles) : articles;
}

function missingWord(lemma) {
  return [
    h("h1.small", `“${lemma}” is not in this report`),
    h("p.note", meta.omitted),
    h("a", { href: link("words", { q: lemma }) }, "Search for it as a form, or as a part of a word →"),
  ];
}

function titleOf(word, isAlone) {
  const neighbour = (offset, name, arrow) => {
    const other = ranking[ranking.indexOf(words[word.id]) + offset];
    if (!other) return null;
    const labels = { title: fullName(other), "aria-label": `${name} in the ranking` };
    return h("a.button", { href: link("word", naming(other)), ...labels }, arrow);
  };
  const tools = isAlone && h("div.tools", compareBox(word), neighbour(-1, "Previous", "←"), neighbour(1, "Next", "→"));
  const badges = [!isTrendOnly(word) && badge(word.status), originBadge(word), trendBadge(word), verdictBadge(word)];
  return h("div.title", h("h1", wordName(word)), badges, tools);
}

function compareBox(word) {
  const list = h("datalist", { id: "others" });
  const labels = { placeholder: "Compare with…", "aria-label": "Compare with" };
  const input = h("input", { list: "others", ...labels, autocomplete: "off", required: true });

  async function others() {
    const named = ranking.filter((other) => fullName(other) === input.value);
    const found = (await search(input.value)).map((match) => match.word);
    return [...new Set([...named, ...found])].filter((other) => other.id !== word.id).slice(0, 8);
  }

  input.addEventListener("input", async () => {
    input.setCustomValidity("");
    fill(
      list,
      d3.map(await others(), (other) => h("option", { value: fullName(other) })),
    );
  });
  async function onsubmit(event) {
    event.preventDefault();
    const [other] = await others();
    if (other) location.hash = link("compare", [word, other].flatMap(naming));
    input.setCustomValidity(other ? "" : "There is no such word in this report.");
    input.reportValidity();
  }
  return h("form", { onsubmit }, input, list, h("button.button", "Compare"));
}
