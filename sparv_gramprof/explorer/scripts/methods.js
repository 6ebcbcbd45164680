// The methods paragraph and its references, as `gramprof cite` prints them.

async function methodsPage() {
  const answer = await askServer("methods").catch((error) => error);
  if (answer instanceof Error) return [failureNote(answer)];
  return [
    h("h1.small", "Methods"),
    h("p.note", "A description of this run for an article. Add the source of the corpus and of its annotation."),
    h("div.card", copyable(answer.paragraph, "Copy the paragraph", h("p.methods", answer.paragraph))),
    section("References", null, h("div.card", copyable(answer.bibtex, "Copy the BibTeX"))),
  ];
}

server.pages.push(["methods", methodsPage]);
server.tabs.push(["methods", "Methods"]);
