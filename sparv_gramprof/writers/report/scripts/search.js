// Finding words by what a user types: a lemma, a part of one, or a word form.

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
const FIT = { lemma: 0, anyCase: 1, form: 2, lemmaWithoutAccents: 3, formWithoutAccents: 4, start: 5, part: 6 };
let formsByBareSpelling;

/** Return the words that have a form, each with how well it fits. */
async function ownersOf(form) {
  formsByBareSpelling ??= unpack("forms").then((columns) => d3.group(rowsOf(columns), (row) => folded(row.form)));
  const rows = (await formsByBareSpelling).get(folded(form)) ?? [];
  return rows.map((row) => ({ word: words[row.id], fit: row.form === form ? FIT.form : FIT.formWithoutAccents }));
}

/** Return the matches of a query as {word, fit}, the best first. Among whole matches, the commoner word leads. */
async function search(query) {
  const typed = query.trim().normalize("NFC");
  const [lower, bare] = [typed.toLowerCase(), folded(typed)];
  if (!typed) return ranking.map((word) => ({ word, fit: FIT.part }));
  const fitOf = (word) => {
    if (word.lemma === typed) return FIT.lemma;
    if (word.bare === bare) return word.lemma.toLowerCase() === lower ? FIT.anyCase : FIT.lemmaWithoutAccents;
    return word.bare.startsWith(bare) ? FIT.start : FIT.part;
  };
  const byLemma = ranking.filter((word) => (word.bare ??= folded(word.lemma)).includes(bare));
  const matches = d3.sort(
    [...(await ownersOf(lower)), ...byLemma.map((word) => ({ word, fit: fitOf(word) }))],
    (match) => match.fit,
    (match) => (match.fit < FIT.lemmaWithoutAccents && match.fit !== FIT.form ? -match.word.tokens : 0),
  );
  return d3.groups(matches, (match) => match.word).map(([, [best]]) => best);
}

const isWholeMatch = (match) => match.fit < FIT.start;
const isFormMatch = (match) => match.fit === FIT.form || match.fit === FIT.formWithoutAccents;
