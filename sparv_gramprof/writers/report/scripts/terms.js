// The technical terms, explained where they are used.

const TERMS = meta.terms;

/** A folded list that explains some terms. Those that do not apply to this run are left out. */
function explained(...names) {
  const entries = names.filter((name) => TERMS[name]).map((name) => [h("dt", name), h("dd", TERMS[name])]);
  return h("details.terms", h("summary", "What the figures mean"), h("dl", entries));
}
