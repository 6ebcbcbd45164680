"""A word's result in words. The report, the command and the notebook all tell it from here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sparv_gramprof.model.changes import WITHOUT_FINDING
from sparv_gramprof.writers.glossary import measure, members, units
from sparv_gramprof.writers.periods import around, during, side, span
from sparv_gramprof.writers.senses import Sense, Senses

Row = Mapping[str, Any]

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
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
    evidence = [*_counts(row, run), *_date(row, run), *_test(row, run), *_origin(row, run)]
    headline, evidence = _with_trend(row, run, _headline(row, run), evidence)
    return Story(row["lemma"], row["pos"], row["status"], headline, evidence, list(_cautions(row, run)))


def _artefact(row: Row, run: Row) -> Story:
    """Lead with the cause, and then say what the word would have seemed to do."""
    cause, _, evidence = row["reason"].partition(": ")
    apparent = {**row, "status": row["apparent_status"]}
    looks = apparent["status"]
    headline = f"“{row['lemma']}” looks {looks}, but {_CAUSES[cause]} accounts for that: {evidence}."
    seeming = _headline(apparent, run).replace(f" is {looks}: it has", " has", 1)
    _, sentences = _with_trend(apparent, run, seeming, [seeming, *_counts(apparent, run)])
    return Story(row["lemma"], row["pos"], row["status"], headline, sentences, [])


def is_trend_only(row: Row) -> bool:
    """Tell whether a trend in frequency is all that was found about a word."""
    return bool(row["trend"]) and row["status"] in WITHOUT_FINDING


def _with_trend(row: Row, run: Row, headline: str, evidence: list[str]) -> tuple[str, list[str]]:
    """Add a trend in frequency to the story of the profile. It leads if it is the only finding."""
    if not row["trend"] or row["status"] not in ("changed", *WITHOUT_FINDING):
        return headline, evidence
    is_rising, strata = row["trend"] == "rising", run["settings"]["strata"]
    before, after = (during(stretch, run) for stretch in around(row["trend_at"], run))
    rates = (
        f"{_rate(row['per_million_before'])} tokens per million {before} against "
        f"{_rate(row['per_million_after'])} {after}"
    )
    way = "commoner" if is_rising else "rarer"
    within = f" within each {' and '.join(strata)}" if strata else ""
    factor = _rate(row["trend_ratio"] if is_rising else 1 / row["trend_ratio"])
    size = f"That is a {'rise' if is_rising else 'fall'} by a factor of {factor}{within}"
    size = size if row["per_million_before"] and row["per_million_after"] else "It is absent on one side"
    test = f"{size}, and chance is an unlikely cause ({chance(row['trend_q'])})."
    change = f"became {way}" if run["axis_is_time"] else "differs in frequency"
    if run["axis_is_time"] and (rival := row["replaced_by"] or row["replaces"]):
        role = "replace" if is_rising else "give way to"
        test += f" It seems to {role} “{rival}”, which is used alike, and which the same texts tend to avoid."
    if not is_trend_only(row):
        return headline, [*evidence, f"It also {change}, with {rates}. {test}"]
    if row["status"] == "too_rare":
        grammar = f"Its grammar cannot be judged ({row['reason']})."
    elif row["status"] == "not_examined":
        grammar = "The language model did not read it."
    else:
        grammar = "There is no evidence that its grammar changed."
    return f"“{row['lemma']}” {change}, with {rates}.", [test, grammar]


def _rate(value: float) -> str:
    return f"{value:.2g}" if value < 9.5 else f"{value:,.0f}"


def percent(share: float) -> str:
    """Write a share, with a decimal where rounding would make it none or all."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def counted(number: int, noun: str) -> str:
    """Write "1 text" or "1,200 texts"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def movement(subject: str, row: Row, run: Row) -> str:
    """Say how the share of a row's `category` and `value` differs between its periods before and after."""
    shares = row["share_before"], row["share_after"]
    before, after = map(percent, shares)
    if before == after and shares[0] != shares[1]:
        before, after = (f"{share:.2%}" for share in shares)
    what = measure(subject, row["category"], row["value"])
    first, second = (during(side(row, name), run) for name in ("before", "after"))
    if not run["axis_is_time"]:
        return f"{what} is {before} {first}, but {after} {second}."
    verb = "rose" if shares[1] > shares[0] else "fell" if shares[1] < shares[0] else "went"
    return f"{what} {verb} from {before} {first} to {after} {second}."


def chance(q: float) -> str:
    """Write "q = 0.012" or "q = 3 × 10⁻⁷"."""
    if q >= 0.0001 or not q:
        return f"q = {q:.2g}"
    digit, exponent = f"{q:.0e}".split("e")
    return f"q = {digit} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def _has_unclear_shift(row: Row) -> bool:
    return row["shift_low"] is not None and row["shift_low"] <= 0 <= row["shift_high"]


def _headline(row: Row, run: Row) -> str:
    word, status = f"“{row['lemma']}”", row["status"]
    size = f"{counted(row['tokens'], 'token')} in {counted(row['texts'], 'text')}"
    if status in ("new", "lost"):
        sides = ("before", "after") if status == "new" else ("after", "before")
        absent, present = (during(side(row, name), run) for name in sides)
        verdict = f"{word} is {status}: it" if run["axis_is_time"] else word
        return f"{verdict} has {size} {present}, and none {absent}."
    if (row["reason"] or "").startswith("left out"):
        return f"{word} is a target, but is {row['reason']}."
    if not row["tokens"]:
        return f"{word} does not occur in the periods that were compared."
    if status == "too_rare":
        return f"{word} cannot be judged ({row['reason']}): it has {size}."
    if status == "not_examined":
        return f"{word} was not read by the language model: name it under `targets`. It has {size}."
    if status == "changed" and _has_unclear_shift(row):
        return f"The profile of {word} changed in {row['category']}, but no single share moved clearly."
    if status == "changed" and row["category"]:
        return f"The {movement(word, row, run)}"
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
        told, date = sense.row, span((sense.row["change_at"],) * 2, run)
        evidence.append(
            f"Sense {told['sense']} went from {percent(told['share_before'])} of them before {date} "
            f"to {percent(told['share_after'])} from then on{': ' * bool(sense.company)}{sense.company}. "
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
        headline = _headline(row, run)
    evidence += _test(row, run)
    if row["status"] == "changed" and row["category"] and row["shift_low"] * row["shift_high"] > 0:
        evidence.append(f"In its grammar as a whole, the {movement('the word', row, run)}")
    caution = "A new topic or genre can look like a new meaning: read the sentences."
    if row["status"] == "changed":
        headline, evidence = _with_trend(row, run, headline, evidence)
    return Story(row["lemma"], row["pos"], row["status"], headline, evidence, [caution] * (row["status"] == "changed"))


def _counts(row: Row, run: Row) -> Iterator[str]:
    if not row["category"] or row["status"] == "too_rare" or row["share_before"] == row["share_after"]:
        return
    if row["status"] != "changed" or _has_unclear_shift(row):
        yield f"What {'moved' if run['axis_is_time'] else 'differs'} most: the {movement('the word', row, run)}"
    interval = ""
    if row["shift_low"] is not None:
        interval = f" (95% interval {_points(row['shift_low'])} to {_points(row['shift_high'])})"
    before, after = (f"{row[f'count_{name}']:,} of {row[f'total_{name}']:,}" for name in ("before", "after"))
    sizes = (
        f"{before} before and {after} after, a shift"
        if run["axis_is_time"]
        else f"{before} against {after}, a difference"
    )
    yield f"That is {sizes} of {_points(row['share_after'] - row['share_before'])} points{interval}."


def _points(shift: float) -> str:
    """Write a shift in whole points, or with one digit that is not 0 if it is less than a point."""
    points = round(shift * 100) if abs(shift) >= 0.0095 else float(f"{shift * 100:.1g}")
    return f"{points:+g}".replace("-", "−") if points else "0"


def _date(row: Row, run: Row) -> Iterator[str]:
    at, low, high = (row[f"change_at{end}"] for end in ("", "_low", "_high"))
    if low is None or len(run["compared"]) < 3 or not run["axis_is_time"]:
        return
    if row["category"]:
        interval = "no other period fits" if low == high else f"the 95% interval is {span((low, high), run)}"
        yield f"The break is dated to {span((at, at), run)}, and {interval}."
    elif low != at:
        yield f"It may have been in use, unattested, from as early as {span((low, low), run)}."
    elif high != at:
        yield f"It may have stayed in use, unattested, until {span((high, high), run)}."


def _test(row: Row, run: Row) -> Iterator[str]:
    if row["status"] == "too_rare":
        return
    if row["q"] is not None:
        test = f"{chance(row['q'])} when {units(run['unit'])} are shuffled between periods"
        if row["status"] == "no_evidence" and row["reason"]:
            yield "Its tokens are nearly all alike in every category, so no order of the periods could show a change."
        elif row["status"] == "no_evidence":
            yield f"Chance could give this much ({test}), which does not show that the word was stable."
        else:
            yield f"Chance is an unlikely cause: {test}."
    elif row["score"] is not None and run["settings"]["labels"] != "test":
        yield f"Its score is {row['score']:.3f}. Words were ranked by score, and not tested against chance."


def _origin(row: Row, run: Row) -> Iterator[str]:
    if row["word_class"] is None or row["own_q"] is None:
        return
    others = members(row["word_class"])
    if row["status"] != "changed":
        if row["origin"] == "own":
            yield f"It does depart from the drift of {others} in general ({chance(row['own_q'])})."
        return
    if row["class_shift"] is not None:
        yield f"Had it followed other {others}, the shift would be {_points(row['class_shift'])} points."
    if row["origin"] == "own":
        yield f"The change is the word's own: it goes beyond the drift of {others} in general."
    elif row["origin"] is None:
        yield f"It is not clear whether this goes beyond the drift of {others} in general."
    else:
        yield f"This shift looks like drift that it shares with {others} in general, rather than a change of its own."
        if row["own_q"] <= run["settings"]["alpha"]:
            yield f"In other ways it does depart from them, most in {row['own_category']} ({chance(row['own_q'])})."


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
