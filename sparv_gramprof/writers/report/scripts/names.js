// How numbers, periods, words and addresses are written.

const orBlank = (format) => (value) => (value == null ? "" : format(value));
const whole = orBlank(d3.format(",d"));
/** As in the stories, a share has a decimal where rounding would make it none or all. */
const percent = orBlank((share) => d3.format(share % 1 && Math.min(share, 1 - share) < 0.01 ? ".1%" : ".0%")(share));
const decimal = orBlank((value) => (value > 0 && value < 0.0005 ? "<0.001" : d3.format(".3f")(value)));
const rounded = (value) => d3.format(value < 10 ? ".2~r" : ",.0f")(value);
const chance = orBlank((value) => (value < 0.0001 ? value.toExponential(0) : value.toFixed(value < 0.001 ? 4 : 3)));
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const shares = (row) => `${percent(row.share_before)} → ${percent(row.share_after)}`;
const capital = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

const dashed = (period) => period?.replace(/^(\d{3,4})-(?:\d{3,4} to \d{3,4}-)?(\d{3,4})$/, "$1–$2");
const tag = (row) => (row.category == null ? "" : `${row.category} = ${row.value}`);

const link = (page, parameters = []) => `#/${page}?${new URLSearchParams(parameters)}`.replace(/\?$/, "");
/** Keep a page's choices in the address, without a new step in the history. */
const keepInAddress = (address) => isEmbedded || history.replaceState(history.state, "", address);
const isEmbedded = document.body.classList.contains("embedded");

const naming = (word) => [
  ["lemma", word.lemma],
  ["pos", word.pos ?? ""],
];
const wordName = (word) => [h("bdi.lemma", word.lemma), word.pos && " ", word.pos && h("span.pos", word.pos)];
const wordLink = (word) => h("a", { href: link("word", naming(word)) }, wordName(word));
const fullName = (word) => (word.pos ? `${word.lemma} (${word.pos})` : word.lemma);
