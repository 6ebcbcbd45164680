// Choosing the page from the address.

const isEmbedded = document.body.classList.contains("embedded");
const [main, nav, searchBox] = ["main", "nav", "#search"].map((selector) => document.querySelector(selector));
const PAGES = new Map([
  ["", overviewPage],
  ["words", rankingPage],
  ["word", wordPage],
  ["compare", wordPage],
  ["variables", variablesPage],
  ["variable", variablePage],
  ["experiments", experimentsPage],
  ...server.pages,
]);
const TABS = [
  ["", "Overview"],
  ["words", "Words"],
  ...(variables.length ? [["variables", "Variables"]] : []),
  ...(meta.evaluation.length || meta.experiments.length ? [["experiments", "Experiments"]] : []),
  ...server.tabs,
];
const scrolled = new Map();

function address() {
  const only = isEmbedded && (variables.length ? variableLink(variables[0]) : link("word", naming(words[0])));
  const [, page, query] = (only || location.hash).match(/^#?\/?([^?]*)\??(.*)$/);
  return [PAGES.has(page) ? page : "", new URLSearchParams(query)];
}

async function render() {
  const [page, parameters] = address();
  const hash = location.hash;
  document.title = `${meta.title}: grammatical profiles`;
  const content = await PAGES.get(page)(parameters);
  if (hash !== location.hash) return;
  main.replaceChildren(...content.flat().filter(Boolean));
  main.dataset.page = page || "overview";
  nav.replaceChildren(
    ...TABS.map(([name, label]) => h("a", { href: link(name), "aria-current": name === page && "page" }, label)),
  );
  if (document.activeElement !== searchBox) searchBox.value = parameters.get("q") ?? "";
  scrollTo(0, page === "words" ? (scrolled.get(hash) ?? 0) : 0);
}

// A browser of its own accord would scroll before the page is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", (event) => {
  scrolled.set(new URL(event.oldURL).hash, scrollY);
  main.focus({ preventScroll: true });
  render();
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input:not([type=checkbox]), select")) {
    event.preventDefault();
    searchBox.select();
  }
});
searchBox.addEventListener("input", () => {
  const [page, parameters] = address();
  const kept = page === "words" ? parameters : new URLSearchParams();
  kept.set("q", searchBox.value);
  history[page === "words" ? "replaceState" : "pushState"](null, "", link("words", kept));
  render();
});
searchBox.addEventListener("keydown", (event) => event.key === "Enter" && main.querySelector(".ranking a")?.click());
await render();
