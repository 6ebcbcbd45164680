"""Sentences on a word's status, and on the change in its grammatical profile. `row` is its row of `scores`."""

from collections.abc import Iterator, Mapping
from typing import Any

from sparv_gramprof.writers.prose.glossary import measure, members, units
from sparv_gramprof.writers.prose.numbers import chance, counted, difference, in_points, percent, points
from sparv_gramprof.writers.prose.periods import during, side, span

Row = Mapping[str, Any]


_DOMINANT, _FEW, _STRAY = 0.5, 20, 0.05
# In a corpus with a file per period, one "text" holds everything.
_FEW_TEXTS = 6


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


def tokens_in_texts(tokens: int, texts: int, run: Row) -> str:
    """Write "40 tokens in 7 texts". Profiles that were counted elsewhere do not tell their texts."""
    return counted(tokens, "token") + f" in {counted(texts, 'text')}" * run["has_sentences"]


def headline(row: Row, run: Row) -> str:
    """Say in one sentence what was found."""
    word, status = f"“{row['lemma']}”", row["status"]
    size = tokens_in_texts(row["tokens"], row["texts"], run)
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
    if status == "changed" and row["category"]:
        return f"The {movement(word, row, run)}"
    if status == "changed" and row["reason"]:
        return f"The profile of {word} changed, but {row['reason']}."
    verdicts = {
        "changed": f"{word} is among the words that changed most.",
        "no_evidence": f"There is no evidence that {word} changed, in {size}.",
        "stable": f"{word} ranks among the stable words, with {size}.",
    }
    return verdicts.get(status, f"{word} has a score but no status, from {size}.")


def counts(row: Row, run: Row) -> Iterator[str]:
    """Give the counts behind the shift, and its interval."""
    if not row["category"] or row["status"] == "too_rare" or row["share_before"] == row["share_after"]:
        return
    if row["status"] != "changed":
        yield f"What {'moved' if run['axis_is_time'] else 'differs'} most: the {movement('the word', row, run)}"
    interval = ""
    if row["shift_low"] is not None:
        interval = f" (95% interval {points(row['shift_low'])} to {points(row['shift_high'])})"
    before, after = (f"{row[f'count_{name}']:,} of {row[f'total_{name}']:,}" for name in ("before", "after"))
    shift, shares = difference(row["share_before"], row["share_after"])
    if shares:
        before, after = f"{before} ({shares[0]})", f"{after} ({shares[1]})"
    sizes = (
        f"{before} before and {after} after, a shift"
        if run["axis_is_time"]
        else f"{before} against {after}, a difference"
    )
    yield f"That is {sizes} of {in_points(shift)}{interval}."


def date(row: Row, run: Row) -> Iterator[str]:
    """Say how well the date is known."""
    at, low, high = (row[f"change_at{end}"] for end in ("", "_low", "_high"))
    if low is None or len(run["compared"]) < 3 or not run["axis_is_time"]:
        return
    if row["status"] == "changed":
        interval = "no other period fits" if low == high else f"the 95% interval is {span((low, high), run)}"
        yield f"The break is dated to {span((at, at), run)}, and {interval}."
    elif low != at:
        yield f"It may have been in use, unattested, from as early as {span((low, low), run)}."
    elif high != at:
        yield f"It may have stayed in use, unattested, until {span((high, high), run)}."


def test(row: Row, run: Row) -> Iterator[str]:
    """Say what the test shows."""
    if row["status"] == "too_rare":
        return
    if row["q"] is not None:
        result = f"{chance(row['q'])} when {units(run['unit'])} are shuffled between periods"
        if row["status"] == "no_evidence" and row["reason"]:
            yield "Its tokens are nearly all alike in every category, so no order of the periods could show a change."
        elif row["status"] == "no_evidence":
            yield f"Chance could give this much ({result}), which does not show that the word was stable."
        else:
            yield f"Chance is an unlikely cause: {result}."
    elif row["score"] is not None and run["settings"]["labels"] != "test":
        yield f"Its score is {row['score']:.3f}. Words were ranked by score, and not tested against chance."


def origin(row: Row, run: Row) -> Iterator[str]:
    """Say whether the change is the word's own or the drift of its class."""
    if row["word_class"] is None or row["own_q"] is None:
        return
    others = members(row["word_class"])
    if row["status"] != "changed":
        if row["origin"] == "own":
            yield f"It does depart from the drift of {others} in general ({chance(row['own_q'])})."
        return
    if row["class_shift"] is not None:
        yield f"Had it followed other {others}, the shift would be {in_points(points(round(row['class_shift'], 3)))}."
    if row["origin"] == "own":
        yield f"The change is the word's own: it goes beyond the drift of {others} in general."
    elif row["origin"] is None:
        yield f"It is not clear whether this goes beyond the drift of {others} in general."
    else:
        yield f"This shift looks like drift that it shares with {others} in general, rather than a change of its own."
        if row["own_q"] <= run["settings"]["alpha"]:
            yield f"In other ways it does depart from them, most in {row['own_category']} ({chance(row['own_q'])})."


def cautions(row: Row, run: Row) -> Iterator[str]:
    """Say what else could explain a finding."""
    if row["status"] not in ("changed", "new", "lost"):
        return
    if (row["top_text_share"] or 0) >= _DOMINANT and run["texts_compared"] >= _FEW_TEXTS:
        yield f"One text, {row['top_text']}, holds {percent(row['top_text_share'])} of its tokens on one side."
    if row["annotation_jump"]:
        yield f"The share of all tokens that carry {row['category']} jumps between periods: check the annotation."
    if row["status"] != "changed":
        yield "The word may be older or younger than the corpus shows, or have another spelling: check the forms."
    elif row["category"] and (carried := row["total_before"] + row["total_after"]) < _STRAY * row["tokens"]:
        yield f"Only {carried:,} of its {row['tokens']:,} tokens carry {row['category']}: they may be tagging errors."
    elif row["category"] and (fewest := min(row["total_before"], row["total_after"])) < _FEW:
        yield f"One side has only {counted(fewest, 'observation')}, so the size of the shift is uncertain."
