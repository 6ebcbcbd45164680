"""A word's result in words. The report, the command and the notebook all tell it from here."""

from dataclasses import dataclass

from sparv_gramprof.model.changes import WITHOUT_FINDING
from sparv_gramprof.writers.prose import grammar
from sparv_gramprof.writers.prose.grammar import Row, movement
from sparv_gramprof.writers.prose.numbers import chance, counted, percent, rate
from sparv_gramprof.writers.prose.periods import around, during, side, span
from sparv_gramprof.writers.prose.senses import Sense, Senses

_SENSE_TRENDS = {
    "new": "gained a sense in {}",
    "lost": "lost a sense in {}",
    "rising": "has a sense that grew in {}",
    "falling": "has a sense that shrank in {}",
}
_CAUSES = {
    "spelling": "its spelling",
    "lemma split": "the lemmatiser",
    "tagging": "the tagger",
    "word division": "word division",
    "OCR noise": "misread text",
    "name": "its being a name",
    "typography": "typography",
    "one author": "one author",
    "genre": "the mix of genres",
}


@dataclass(frozen=True)
class Story:
    """What happened to one word. Printing it gives one paragraph.

    Attributes:
        lemma: The word.
        pos: Its part of speech, or None where parts of speech are pooled.
        status: As in `scores.tsv`.
        headline: One sentence on what changed and when.
        evidence: Sentences on the counts and the test.
        cautions: Sentences on what else could explain the result.
    """

    lemma: str
    pos: str | None
    status: str | None
    headline: str
    evidence: list[str]
    cautions: list[str]

    def __str__(self) -> str:
        return " ".join([self.headline, *self.evidence, *self.cautions])


def tell(row: Row, run: Row, senses: Senses) -> Story:
    """Tell the story of a row of `scores`, given the record of the run and the senses that it found."""
    if (own := senses.get((row["lemma"], row["pos"]))) and row["status"] in ("changed", "no_evidence"):
        return _by_meaning(row, run, own)
    if row["status"] == "artefact":
        return _artefact(row, run)
    evidence = [*grammar.counts(row, run), *grammar.date(row, run), *grammar.test(row, run), *grammar.origin(row, run)]
    headline, evidence = _with_trend(row, run, grammar.headline(row, run), evidence)
    return Story(row["lemma"], row["pos"], row["status"], headline, evidence, list(grammar.cautions(row, run)))


def _artefact(row: Row, run: Row) -> Story:
    """Lead with the cause, and then say what the word would have seemed to do."""
    cause, _, evidence = row["reason"].partition(": ")
    apparent = {**row, "status": row["apparent_status"]}
    looks = apparent["status"]
    headline = f"“{row['lemma']}” looks {looks}, but {_CAUSES[cause]} accounts for that: {evidence}."
    seeming = grammar.headline(apparent, run).replace(f" is {looks}: it has", " has", 1)
    _, sentences = _with_trend(apparent, run, seeming, [seeming, *grammar.counts(apparent, run)])
    return Story(row["lemma"], row["pos"], row["status"], headline, sentences, [])


def is_trend_only(row: Row) -> bool:
    """Tell whether a trend in frequency is all that was found about a word."""
    return bool(row["trend"]) and row["status"] in WITHOUT_FINDING


def _with_trend(row: Row, run: Row, headline: str, evidence: list[str]) -> tuple[str, list[str]]:
    """Add a trend in frequency to the story of the profile. It leads if it is the only finding."""
    if row["trend_reason"] and row["status"] in ("changed", *WITHOUT_FINDING):
        cause = row["trend_reason"].partition(": ")[2]
        return headline, [*evidence, f"Its frequency seems to change, but the annotation accounts for that: {cause}."]
    if not row["trend"] or row["status"] not in ("changed", *WITHOUT_FINDING):
        return headline, evidence
    is_rising, strata = row["trend"] == "rising", run["settings"]["strata"]
    before, after = (during(stretch, run) for stretch in around(row["trend_at"], run))
    rates = (
        f"{rate(row['per_million_before'])} tokens per million {before} against "
        f"{rate(row['per_million_after'])} {after}"
    )
    way = "commoner" if is_rising else "rarer"
    within = f" within each {' and '.join(strata)}" if strata else ""
    factor = rate(row["trend_ratio"] if is_rising else 1 / row["trend_ratio"])
    size = f"That is a {'rise' if is_rising else 'fall'} by a factor of {factor}{within}"
    size = size if row["per_million_before"] and row["per_million_after"] else "It is absent on one side"
    test = f"{size}, and chance is an unlikely cause ({chance(row['trend_q'])})."
    change = f"became {way}" if run["axis_is_time"] else "differs in frequency"
    if run["axis_is_time"] and (rival := row["replaced_by"] or row["replaces"]):
        role = "replace" if is_rising else "give way to"
        test += f" It seems to {role} “{rival}”: they are used alike, and texts of one time choose between them."
    if not is_trend_only(row):
        return headline, [*evidence, f"It also {change}, with {rates}. {test}"]
    if row["status"] == "too_rare":
        verdict = f"Its grammar cannot be judged ({row['reason']})."
    elif row["status"] == "not_examined":
        verdict = "The language model did not read it."
    else:
        verdict = "There is no evidence that its grammar changed."
    return f"“{row['lemma']}” {change}, with {rates}.", [test, verdict]


def _by_meaning(row: Row, run: Row, senses: list[Sense]) -> Story:
    """Tell of a word that a language model has read. A new sense is told first, and else the one that moved most."""
    word = f"“{row['lemma']}”"
    moved = [sense for sense in senses if sense.row["trend"]]
    moved.sort(key=lambda each: (each.row["trend"] != "new", each.row["share_before"] - each.row["share_after"]))
    evidence = [f"Its sampled usages fall into {counted(len(senses), 'sense')}."]
    for sense in moved:
        told, date = sense.row, span((sense.row["change_at"],) * 2, run)
        company = f": {sense.company}" if sense.company and sense is not moved[0] else ""
        evidence.append(
            f"Sense {told['sense']} went from {percent(told['share_before'])} of them before {date} "
            f"to {percent(told['share_after'])} from then on{company}. "
            f"{sense.grammar}".strip()
        )
    if moved:
        verb, date = _SENSE_TRENDS[moved[0].row["trend"]], span((moved[0].row["change_at"],) * 2, run)
        headline = f"{word} {verb.format(date)}{', in which ' * bool(moved[0].company)}{moved[0].company}."
    elif row["status"] == "changed":
        headline = (
            f"{word} has other contexts {during(side(row, 'after'), run)} than {during(side(row, 'before'), run)}."
        )
        evidence.append("No single sense accounts for the change.")
    else:
        headline = grammar.headline(row, run)
    evidence += grammar.test(row, run)
    if row["status"] == "changed" and row["category"] and row["shift_low"] * row["shift_high"] > 0:
        evidence.append(f"In its grammar as a whole, the {movement('the word', row, run)}")
    caution = "A new topic or genre can look like a new meaning: read the sentences."
    if row["status"] == "changed":
        headline, evidence = _with_trend(row, run, headline, evidence)
    return Story(row["lemma"], row["pos"], row["status"], headline, evidence, [caution] * (row["status"] == "changed"))
