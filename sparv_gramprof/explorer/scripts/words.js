// Pages for the words that the report has no room for. The server sends each as a report about that word alone.

const servedWords = new Map();

/** Return a word's row of the index, and an id under which its details can be unpacked. Ids below 0 are free. */
function servedWord(lemma, pos) {
  const key = JSON.stringify([lemma, pos]);
  if (!servedWords.has(key)) {
    const number = -servedWords.size - 1;
    const asked = askServer("word", pos == null ? { lemma } : { lemma, pos });
    servedWords.set(
      key,
      asked.then(({ word }) => word && takeIn(word, number)),
    );
  }
  return servedWords.get(key);
}

async function takeIn({ rank, blocks }, number) {
  const block = (name) => {
    document.body.append(h("script", { type: "application/gzip", id: `${name}/${number}` }, blocks[name]));
    return unpack(`${name}/${number}`);
  };
  const [about, index, shard, itsClass] = await Promise.all(["meta", "index", "shard-0", "classes"].map(block));
  for (const columns of Object.values(shard)) columns.id.fill(number * meta.shard);
  unpacked.set(`shard-${number}`, shard);
  classes.push(...rowsOf(itsClass));
  Object.assign(meta.classes, about.classes);
  for (const [category, value, measure] of about.measures)
    measures.set(category, (measures.get(category) ?? new Map()).set(value, measure));
  return { row: { ...rowsOf(index)[0], rank }, id: number * meta.shard };
}

server.details = async (word) => {
  const { id } = await servedWord(word.lemma, word.pos ?? "");
  return { ...(await detailsOf({ ...word, id })), id: word.id };
};

/** Add the words that an address names to the index. One that is too rare for the tables has only its lines. */
server.findWords = async (parameters) => {
  const lemmas = parameters.getAll("lemma");
  for (const [i, lemma] of lemmas.entries()) {
    const pos = parameters.getAll("pos")[i];
    if (findWord(lemma, pos)) continue;
    const found = await servedWord(lemma, pos).catch(() => null);
    if (found && !findWord(lemma, pos)) {
      const word = { ...found.row, id: words.length };
      words.push(word);
      ranking.splice(
        d3.bisector((each) => each.rank).left(ranking, word.rank),
        0,
        word,
      );
      showVerdicts([word]);
    } else if (!found && session.has_lines && lemmas.length === 1) location.replace(linesAddress({ lemma, pos }));
  }
};

server.searchNote = (query) => {
  const note = h("div.served-words");
  askServer("words", { q: query }).then(
    (answer) => {
      const others = answer.words.filter((word) => !findWord(word.lemma, word.pos ?? ""));
      const links = others.map((word) => [wordLink(word), h("span.quiet", ` ${whole(word.tokens)}`), " · "]);
      const search = session.has_lines && h("a", { href: linesAddress({ query }) }, `Search the corpus for “${query}” →`);
      fill(note, h("p.found", links.length > 0 && ["Words beyond the list: ", links], search));
    },
    (error) => fill(note, failureNote(error)),
  );
  return note;
};

server.wordPart = (word) => {
  const all = linesAddress({ lemma: word.lemma, pos: word.pos });
  const lines = h("p", h("a.button", { href: all }, word.tokens === 1 ? "Its line" : `All ${whole(word.tokens)} lines`));
  const hint = h("p.note", "Or choose a dot or a bar in any chart.");
  return h("div.card.below.workbench", session.has_lines && h("div", lines, hint), verdictForm(word));
};
