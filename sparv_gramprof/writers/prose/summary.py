"""A whole run in words: what was found, and how far to trust it."""

from dataclasses import dataclass

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.glossary import units
from sparv_gramprof.writers.prose.grammar import tokens_in_texts
from sparv_gramprof.writers.prose.numbers import counted
from sparv_gramprof.writers.prose.periods import span
from sparv_gramprof.writers.prose.reforms import summarise_spelling


@dataclass(frozen=True)
class Summary:
    """The corpus's name, a headline, and sentences on the findings and on the method."""

    title: str
    headline: str
    found: list[str]
    trust: list[str]


def summarise(changes: Changes) -> Summary:
    """Sum a run up."""
    corpus = changes.run.get("corpus", {})
    status = dict(changes["scores"]["status"].value_counts().rows())
    changed, rare = status.get("changed", 0), status.get("too_rare", 0) + status.get("not_examined", 0)
    judged = len(changes["scores"]) - rare
    aspect = "use" if changes.run["settings"]["method"] == "contextual" else "grammar"
    if changed and changes.run["settings"]["labels"] != "test":
        headline = f"{counted(changed, 'word')} labelled as changed"
    elif changed:
        headline = f"{counted(changed, 'word')} changed {'its' if changed == 1 else 'their'} {aspect}"
    elif None in status:
        headline = f"{counted(judged, 'word')} scored, too few to label"
    else:
        headline = f"No word shows a change in its {aspect}" if judged else "No word could be judged"
    found = [
        f"The profiles rest on {corpus_size(changes)}.",
        f"Of {counted(judged + rare, 'word')}, {judged:,} could be judged." if rare else f"Words judged: {judged:,}.",
    ]
    origin = dict(changes["scores"].filter(pl.col("status") == "changed")["origin"].value_counts().rows())
    if own := origin.get("own"):
        found.append(f"For {own:,} of the changed words, the change goes beyond the drift of their word class.")
    if artefacts := status.get("artefact"):
        found.append(
            f"Set aside as artefacts of spelling, tagging or the choice of texts: {counted(artefacts, 'word')}."
        )
    if trends := trend_counts(changes):
        rising, falling = counted(trends.get("rising", 0), "word"), trends.get("falling", 0)
        found.append(f"In frequency, {rising} rose and {falling:,} fell.")
    found += summarise_spelling(changes["reforms"], changes["respelled"])
    return Summary(corpus.get("name") or corpus.get("id") or "Corpus", headline, found, _trust(changes))


def corpus_size(changes: Changes) -> str:
    """Write "9,000 tokens in 60 texts and 6 periods, 1800–1919"."""
    periods = changes["periods"].filter(pl.col("tokens") > 0)
    extent = span((periods["period"][0], periods["period"][-1]), changes.run)
    size = tokens_in_texts(int(periods["tokens"].sum()), int(periods["texts"].sum()), changes.run)
    return f"{size} and {counted(len(periods), 'period')}, {extent}"


def trend_counts(changes: Changes) -> dict[str, int]:
    """Return how many words are `rising` and `falling`, where there are any."""
    return dict(changes["scores"]["trend"].drop_nulls().value_counts().sort("trend", descending=True).rows())


def _trust(changes: Changes) -> list[str]:
    settings, left_out = changes.run["settings"], changes["left_out"]
    if settings["labels"] == "test":
        strata = f" within each {' and '.join(settings['strata'])}" if settings["strata"] else ""
        sentences = [
            f"Each word was tested against chance by shuffling {units(changes.run['unit'])} between periods{strata}.",
            f"On average, chance alone gives at most {settings['alpha'] * 100:g}% of the words that pass the test. "
            "That says nothing of why the others differ between periods.",
            "Words that spelling, tagging, names, one author or the mix of genres were seen to account for are listed "
            "as artefacts. Those checks miss some, so read the sentences before you trust a finding.",
            *filter(None, [changes.run.get("unit_reason")]),
        ]
    else:
        sentences = [
            "Words were labelled by their rank, and not tested against chance.",
            "Some are therefore called changed in any corpus, and rare words score high by chance alone.",
            "A change can come from the language, but also from genre, spelling or annotation.",
        ]
    if len(left_out):
        tokens = counted(int(left_out["tokens"].sum()), "token")
        reasons = "; ".join(left_out["reason"].unique(maintain_order=True).head(5))
        sentences.append(f"Not compared: {counted(len(left_out), 'text')} with {tokens} ({reasons}).")
    return sentences
