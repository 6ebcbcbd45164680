// Marking verdicts. They are written at once to the user's table, which may also be edited by hand meanwhile.

const USUAL_VERDICTS = ["real", "artefact", "unsure"];

/** Give words the verdicts that the table has now. A row without a part of speech is about the whole lemma. */
function showVerdicts(among = words) {
  const byWord = d3.index(
    session.verdicts,
    ([lemma]) => lemma,
    ([, pos]) => pos,
  );
  for (const word of among) {
    const rows = byWord.get(word.lemma);
    [, , word.verdict, word.note] = rows?.get(word.pos?.toUpperCase()) ?? rows?.get(null) ?? [];
  }
}

function verdictForm(shown) {
  const word = words[shown.id];
  const known = new Set([...USUAL_VERDICTS, ...session.verdicts.map((row) => row[2]).filter(Boolean)]);
  const options = [...known].map((value) => h("option", { value, selected: value === word.verdict }, value));
  const verdict = h("select", { name: "verdict", onchange: save }, h("option", { value: "" }, "none yet"), options);
  const note = textInput("note", word.note?.replace(/\s+/g, " "), { onchange: save, spellcheck: "true" });
  const status = h("div.note", { role: "status" });
  const { file, is_named: isNamed } = session.review;
  const naming = ` To get it into the exports, add “review: ${file}” under sparv_gramprof in config.yaml.`;
  let saving = Promise.resolve();

  // One at a time, since each must say what the one before it left in the table.
  function save(event) {
    event.preventDefault();
    saving = saving.then(async () => {
      const said = { lemma: word.lemma, pos: word.pos ?? "", verdict: verdict.value, note: note.value };
      try {
        const seen = { seen_verdict: word.verdict ?? "", seen_note: word.note ?? "" };
        Object.assign(session, await askServer("verdict", [], { ...said, ...seen }));
        showVerdicts();
        showInTitle();
        status.replaceChildren(`Saved in ${file}.${isNamed ? "" : naming}`);
      } catch (error) {
        status.replaceChildren(failureNote(error));
      }
    });
  }

  function showInTitle() {
    const article = form.closest("article");
    for (const old of article?.querySelectorAll(".title .verdict, .review-note") ?? []) old.remove();
    if (word.verdict) article?.querySelector(".title h1").after(verdictBadge(word));
    if (word.note) article?.querySelector(".headline").after(reviewNote(word));
  }

  const fields = [formField("Your verdict", verdict), formField("Note", note), h("button.button", "Save")];
  const form = h("form.verdict-form", { onsubmit: save }, h("div.filters", fields), status);
  return form;
}

showVerdicts();
