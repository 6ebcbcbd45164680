// Where the scripts of `gramprof explore` add to the report. In the offline report all of this does nothing.

const server = { pages: [], tabs: [] };

/** Plot's options that make each point of a mark a link to its lines. `choose` says which lines those are. */
const linesLink = (choose) => server.linesLink?.(choose);

/** The same for points that are too small to hit: a mark of larger, invisible dots. */
const linesTargets = (points, y, choose) =>
  server.linesLink ? Plot.dot(points, { x: "step", y, r: 9, fill: "transparent", ...linesLink(choose) }) : null;

const linesOfWord = (word, point) => ({ lemma: word.lemma, pos: word.pos, ...linesInPeriod(point) });
const linesInPeriod = ({ step, last }) => ({ period: periods[step], until: last > step ? periods[last] : null });
