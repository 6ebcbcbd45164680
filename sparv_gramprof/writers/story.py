"""A word's result in words. The report, the command and the notebook all tell it from here."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from sparv_gramprof.model.changes import WITHOUT_FINDING
from sparv_gramprof.writers.glossary import measure, members, units
from sparv_gramprof.writers.senses import Sense, Senses

Row = Mapping[str, Any]

_YEARS = re.compile(r"(\d{3,4})-(?:\d{3,4} to \d{3,4}-)?(\d{3,4})")
_DOMINANT, _FEW, _STRAY = 0.5, 20, 0.05
# In a corpus with a file per period, one "text" holds everything.
_FEW_TEXTS = 6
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
    evidence = [*_counts(row), *_test(row, run), *_origin(row)]
    headline, evidence = _with_trend(row, run, _headline(row), evidence)
    return Story(row["lemma"], row["pos"], row["status"], headline, evidence, list(_cautions(row, run)))


def _artefact(row: Row, run: Row) -> Story:
    """Lead with the cause, and then say what the word would have seemed to do."""
    cause, _, evidence = row["reason"].partition(": ")
    apparent = {**row, "status": row["apparent_status"]}
    looks = apparent["status"]
    headline = f"“{row['lemma']}” looks {looks}, but {_CAUSES[cause]} accounts for that: {evidence}."
    seeming = _headline(apparent).replace(f" is {looks}: it has", " has", 1)
    return Story(row["lemma"], row["pos"], row["status"], headline, [seeming, *_counts(apparent)], [])


def is_trend_only(row: Row) -> bool:
    """Tell whether a trend in frequency is all that was found about a word."""
    return bool(row["trend"]) and row["status"] in WITHOUT_FINDING


def _with_trend(row: Row, run: Row, headline: str, evidence: list[str]) -> tuple[str, list[str]]:
    """Add a trend in frequency to the story of the profile. It leads if it is the only finding."""
    if not row["trend"] or row["status"] not in ("changed", *WITHOUT_FINDING):
        return headline, evidence
    is_rising, strata = row["trend"] == "rising", run["settings"]["strata"]
    rates = (
        f"{_rate(row['per_million_before'])} tokens per million in {span(row['trend_before'])} against "
        f"{_rate(row['per_million_after'])} in {span(row['trend_after'])}"
    )
    way = "commoner" if is_rising else "rarer"
    within = f" within each {' and '.join(strata)}" if strata else ""
    factor = _rate(row["trend_ratio"] if is_rising else 1 / row["trend_ratio"])
    size = f"That is a {'rise' if is_rising else 'fall'} by a factor of {factor}{within}"
    size = size if row["per_million_before"] and row["per_million_after"] else "It is absent on one side"
    test = f"{size}, and chance is an unlikely cause (q = {row['trend_q']:.2g})."
    if not is_trend_only(row):
        return headline, [*evidence, f"It also became {way}, with {rates}. {test}"]
    if row["status"] == "too_rare":
        grammar = f"Its grammar cannot be judged ({row['reason']})."
    elif row["status"] == "not_examined":
        grammar = "The language model did not read it."
    else:
        grammar = "There is no evidence that its grammar changed."
    return f"“{row['lemma']}” became {way}, with {rates}.", [test, grammar]


def _rate(value: float) -> str:
    return f"{value:.2g}" if value < 9.5 else f"{value:,.0f}"


@cache
def span(periods: str) -> str:
    """Shorten "1800-1809 to 1870-1879" to "1800–1879"."""
    years = _YEARS.fullmatch(periods)
    return "–".join(years.groups()) if years else periods


def percent(share: float) -> str:
    """Write a share, with a decimal where rounding would make it none or all."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def counted(number: int, noun: str) -> str:
    """Write "1 text" or "1,200 texts"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def movement(subject: str, row: Row) -> str:
    """Say how the share of a row's `category` and `value` moved from `before` to `after`."""
    before, after = row["share_before"], row["share_after"]
    verb = "rose" if after > before else "fell" if after < before else "went"
    return (
        f"{measure(subject, row['category'], row['value'])} {verb} from {percent(before)} in "
        f"{span(row['before'])} to {percent(after)} in {span(row['after'])}."
    )


def _headline(row: Row) -> str:
    word, status = f"“{row['lemma']}”", row["status"]
    size = f"{counted(row['tokens'], 'token')} in {counted(row['texts'], 'text')}"
    if status in ("new", "lost"):
        absent, present = (row["before"], row["after"]) if status == "new" else (row["after"], row["before"])
        return f"{word} is {status}: it has {size} in {span(present)}, and none in {span(absent)}."
    if (row["reason"] or "").startswith("left out"):
        return f"{word} is a target, but is {row['reason']}."
    if not row["tokens"]:
        return f"{word} does not occur in the periods that were compared."
    if status == "too_rare":
        return f"{word} cannot be judged ({row['reason']}): it has {size}."
    if status == "not_examined":
        return f"{word} was not read by the language model: name it under `targets`. It has {size}."
    if status == "changed" and row["category"]:
        return f"The {movement(word, row)}"
    verdicts = {
        "changed": f"{word} is among the words that changed most.",
        "no_evidence": f"There is no evidence that {word} changed, in {size}.",
        "stable": f"{word} ranks among the stable words, with {size}.",
    }
    return verdicts.get(status, f"{word} has a score but no status, from {size}.")


def _by_meaning(row: Row, run: Row, senses: list[Sense]) -> Story:
    """Tell of a word that a language model has read. A new sense is told first, and else the one that moved most."""
    word = f"“{row['lemma']}”"
    moved = [sense for sense in senses if sense.row["trend"]]
    moved.sort(key=lambda each: (each.row["trend"] != "new", each.row["share_before"] - each.row["share_after"]))
    evidence = [f"Its sampled usages fall into {counted(len(senses), 'sense')}."]
    for sense in moved:
        told = sense.row
        evidence.append(
            f"Sense {told['sense']} went from {percent(told['share_before'])} of them before {span(told['change_at'])} "
            f"to {percent(told['share_after'])} from then on{': ' * bool(sense.company)}{sense.company}. "
            f"{sense.grammar}".strip()
        )
    if moved:
        verb, date = _SENSE_TRENDS[moved[0].row["trend"]], span(moved[0].row["change_at"])
        headline = f"{word} {verb.format(date)}{', in which ' * bool(moved[0].company)}{moved[0].company}."
    elif row["status"] == "changed":
        headline = f"{word} has other contexts in {span(row['after'])} than in {span(row['before'])}."
        evidence.append("No single sense accounts for the change.")
    else:
        headline = _headline(row)
    evidence += _test(row, run)
    if row["status"] == "changed" and row["category"] and row["shift_low"] * row["shift_high"] > 0:
        evidence.append(f"In its grammar as a whole, the {movement('the word', row)}")
    caution = "A new topic or genre can look like a new meaning: read the sentences."
    if row["status"] == "changed":
        headline, evidence = _with_trend(row, run, headline, evidence)
    return Story(row["lemma"], row["pos"], row["status"], headline, evidence, [caution] * (row["status"] == "changed"))


def _counts(row: Row) -> Iterator[str]:
    if not row["category"] or row["status"] == "too_rare" or row["share_before"] == row["share_after"]:
        return
    if row["status"] != "changed":
        yield f"What moved most: the {movement('the word', row)}"
    interval = ""
    if row["shift_low"] is not None:
        interval = f" (95% interval {_points(row['shift_low'])} to {_points(row['shift_high'])})"
    yield (
        f"That is {row['count_before']:,} of {row['total_before']:,} before and {row['count_after']:,} of "
        f"{row['total_after']:,} after, a shift of {_points(row['share_after'] - row['share_before'])} "
        f"points{interval}."
    )


def _points(shift: float) -> str:
    return f"{points:+}".replace("-", "−") if (points := round(shift * 100)) else "0"


def _test(row: Row, run: Row) -> Iterator[str]:
    if row["status"] == "too_rare":
        return
    if row["q"] is not None:
        q = f"q = {row['q']:.2g}" if row["q"] >= 0.0001 else "q < 0.0001"
        test = f"{q} when {units(run['unit'])} are shuffled between periods"
        if row["status"] == "no_evidence" and row["reason"]:
            yield "Its tokens are nearly all alike in every category, so no order of the periods could show a change."
        elif row["status"] == "no_evidence":
            yield f"Chance could give this much ({test}), which does not show that the word was stable."
        else:
            yield f"Chance is an unlikely cause: {test}."
    elif row["score"] is not None and run["settings"]["labels"] != "test":
        yield f"Its score is {row['score']:.3f}. Words were ranked by score, and not tested against chance."


def _origin(row: Row) -> Iterator[str]:
    if row["word_class"] is None or row["own_q"] is None:
        return
    others = members(row["word_class"])
    if row["status"] == "changed" and row["class_shift"] is not None:
        yield f"Had it followed other {others}, the shift would be {_points(row['class_shift'])} points."
    if row["origin"] == "own" and row["status"] == "changed":
        yield f"The change is the word's own: it goes beyond the drift of {others} in general."
    elif row["origin"] == "own":
        yield f"It does depart from the drift of {others} in general (q = {row['own_q']:.2g})."
    elif row["origin"] == "drift":
        yield f"This looks like drift that it shares with {others} in general, rather than a change of its own."
    elif row["status"] == "changed":
        yield f"It is not clear whether this goes beyond the drift of {others} in general."


def _cautions(row: Row, run: Row) -> Iterator[str]:
    if row["status"] not in ("changed", "new", "lost"):
        return
    if (row["top_text_share"] or 0) >= _DOMINANT and run["inputs"]["texts"] >= _FEW_TEXTS:
        yield f"One text, {row['top_text']}, holds {percent(row['top_text_share'])} of its tokens on one side."
    if row["annotation_jump"]:
        yield f"The share of all tokens that carry {row['category']} jumps between periods: check the annotation."
    if row["status"] != "changed":
        yield "The word may be older or younger than the corpus shows, or have another spelling: check the forms."
    elif row["category"] and (carried := row["total_before"] + row["total_after"]) < _STRAY * row["tokens"]:
        yield f"Only {carried:,} of its {row['tokens']:,} tokens carry {row['category']}: they may be tagging errors."
    elif row["category"] and (fewest := min(row["total_before"], row["total_after"])) < _FEW:
        yield f"One side has only {counted(fewest, 'observation')}, so the size of the shift is uncertain."
