// The parts of a word's page that let a reader check a finding: sentences, forms, collocates and comparisons.

function sentencesSection(word) {
  if (!word.examples.length && !word.queries.length) return null;
  const sides = ["before", "after"].map((side) => {
    const lines = word.examples.filter((row) => row.side === side).map(concordanceLine);
    const none = word.examples.length > 0 && h("p.note", "No sentence to show on this side.");
    return h(
      "div.side",
      h("h3", side === "before" ? "Before" : "After", " ", h("span.quiet", word[side])),
      lines.length ? lines : none,
      word.queries.filter((row) => row.side === side).map(queryLine),
    );
  });
  const what = word.examples[0]?.value == null ? "" : ` with ${tag(word.examples[0])}`;
  const note = word.examples.length ? `A sample of its uses${what}.` : "Queries that find them in the corpus.";
  return section("Sentences", note, h("div.card.sides", sides));
}

function concordanceLine(row) {
  return h(
    "blockquote",
    h("p", { dir: "auto" }, row.left, " ", h("mark", row.word), " ", row.right),
    h("cite", [dashed(row.period), row.text, row.sentence_id].filter(Boolean).join(" · ")),
  );
}

function queryLine({ cqp, url, hits }) {
  const text = hits == null ? "Search in Korp ↗" : `Hits in Korp: ${whole(hits)} ↗`;
  const korp = /^https?:\/\//i.test(url) && h("a", { href: url, target: "_blank", rel: "noreferrer" }, text);
  return h("p.query", h("code", { tabindex: 0 }, cqp), korp);
}

/** Each form's share of the word's tokens in each period. A change of spelling shows as one row giving way to another. */
function formsFigure(word) {
  const [{ period, count }] = word.frequencies;
  const cells = word.forms.flatMap((row, y) => {
    const points = period.map((step, i) => ({
      step,
      y,
      count: row.count[row.period.indexOf(step)] ?? 0,
      total: count[i],
      form: row.form,
    }));
    return pooled(points).filter((d) => d.count);
  });
  const rows = d3.range(word.forms.length);
  const names = word.forms.map(({ form }) => (form.length > 18 ? `${form.slice(0, 17)}…` : form));
  const left = 18 + 7 * d3.max(names, (name) => name.length);
  const plot = (width) => {
    const { x, marks } = timeline(width - left, {}, null);
    const box = { x1: (d) => d.step - 0.5, x2: (d) => d.last + 0.5, y1: (d) => d.y - 0.5, y2: (d) => d.y + 0.5 };
    const room = (width - left - 52) / periods.length;
    return {
      x,
      marginLeft: left,
      marginRight: 48,
      marginTop: 8,
      marginBottom: 24,
      y: { domain: [rows.length - 0.5, -0.5], axis: null },
      color: { type: "sqrt", domain: [0, 1], range: ["#f1f7fb", BLUE], interpolate: "lab" },
      marks: [
        marks[0],
        Plot.rect(cells, {
          ...box,
          fill: "share",
          inset: 0.75,
          title: (d) => `${d.form}\n${described(d)}`,
          ...linesLink((d) => ({ ...linesOfWord(word, d), value: `word=${d.form}` })),
        }),
        room > 44
          ? Plot.text(cells, {
              x: "step",
              y: "y",
              text: (d) => whole(d.count),
              fill: (d) => (d.share > 0.5 ? "white" : INK),
            })
          : null,
        Plot.text(rows, {
          y: (i) => i,
          text: (i) => names[i],
          frameAnchor: "left",
          textAnchor: "end",
          dx: -8,
          fontSize: 12,
        }),
        Plot.text(rows, {
          y: (i) => i,
          text: (i) => whole(d3.sum(word.forms[i].count)),
          frameAnchor: "right",
          dx: 46,
          fill: GREY,
        }),
      ],
    };
  };
  return figure(
    "Commonest forms, by share of the word's tokens",
    { height: 32 + 20 * rows.length, plot },
    { subject: fullName(word) },
  );
}

function collocatesSection(word) {
  if (!word.word_picture.length) return null;
  const ARROWS = { rising: "▲", falling: "▼" };
  const isSteady = (row) => row.trend === "steady";
  const groups = d3.sort(
    d3.groups(word.word_picture, (row) => row.slot),
    ([, rows]) => rows.every(isSteady),
  );
  const slots = groups.map(([slot, rows]) => {
    const columns = [
      [
        slot,
        (row) => [
          h("bdi.lemma", row.filler),
          " ",
          ARROWS[row.trend] && h(`span.${row.trend}`, { role: "img", "aria-label": row.trend }, ARROWS[row.trend]),
        ],
      ],
      ...["before", "after"].map((side) => [
        side,
        (row) => [percent(row[`share_${side}`]), " ", h("span.quiet", `(${whole(row[`count_${side}`])})`)],
        true,
      ]),
    ];
    return h("div.card", table(columns, d3.sort(rows, isSteady).slice(0, 8)));
  });
  return section(
    "Word picture",
    "The words that fill its slots, with those that rise ▲ or fall ▼ first.",
    cardGrid(slots, "slots"),
  );
}

function pairsSection(word) {
  const columns = [
    ["From", (row) => dashed(row.before)],
    ["To", (row) => dashed(row.after)],
    ["Status", (row) => badge(row.status)],
    ["What moved most", tag],
    ["Share", (row) => row.category != null && shares(row), true],
    ["Score", (row) => decimal(row.score), true],
    ["q", (row) => chance(row.q), true],
  ];
  return word.pairs.length ? section("Pair by pair", null, h("div.card", table(columns, word.pairs))) : null;
}
