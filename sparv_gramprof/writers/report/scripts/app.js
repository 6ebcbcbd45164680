// Choosing the page from the address, and returning to where the reader was.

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
  ...(meta.has_experiments ? [["experiments", "Experiments"]] : []),
  ...server.tabs,
];

/** How each page in the history was left, by the `visit` in its state. */
const places = new Map();
let visit;

function address() {
  const only = isEmbedded && (variables.length ? variableLink(variables[0]) : link("word", naming(words[0])));
  const [, page, query] = (only || location.hash).match(/^#?\/?([^?]*)\??(.*)$/);
  return [PAGES.has(page) ? page : "", new URLSearchParams(query)];
}

function rememberPlace() {
  const open = [...main.querySelectorAll("details")].map((details) => details.open);
  places.set(visit, { open, top: scrollY, focus: [...main.querySelectorAll("a")].indexOf(document.activeElement) });
}

function returnToPlace() {
  visit = history.state?.visit ?? Math.random();
  history.replaceState({ visit }, "");
  const { open = [], top = 0, focus } = places.get(visit) ?? {};
  main.querySelectorAll("details").forEach((details, i) => (details.open = open[i] ?? details.open));
  main.querySelectorAll("a")[focus]?.focus({ preventScroll: true });
  scrollTo(0, top);
}

async function render() {
  const [page, parameters] = address();
  const hash = location.hash;
  document.title = `${meta.title}: grammatical profiles`;
  const content = await PAGES.get(page)(parameters);
  if (hash !== location.hash) return;
  fill(main, content);
  main.dataset.page = page || "overview";
  const tabs = TABS.map(([name, label]) =>
    h("a", { href: link(name), "aria-current": name === page && "page" }, label),
  );
  fill(nav, tabs);
  if (document.activeElement !== searchBox) searchBox.value = parameters.get("q") ?? "";
  if (!isEmbedded) returnToPlace();
}

// A browser of its own accord would scroll before the page is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  rememberPlace();
  main.focus({ preventScroll: true });
  render();
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input:not([type=checkbox]), select, textarea")) {
    event.preventDefault();
    searchBox.select();
  }
});
searchBox.addEventListener("input", () => {
  const [page, parameters] = address();
  const kept = page === "words" ? parameters : new URLSearchParams();
  kept.set("q", searchBox.value);
  kept.delete("rows");
  rememberPlace();
  history[page === "words" ? "replaceState" : "pushState"](null, "", link("words", kept));
  render();
});
searchBox.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || !searchBox.value.trim()) return;
  const matches = await search(searchBox.value);
  const best = matches.find(isWholeMatch) ?? matches.find(({ word }) => passes(word, address()[1]));
  if (best) location.hash = link("word", naming(best.word));
});
await render();
