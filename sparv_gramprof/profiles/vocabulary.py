"""The words that get a row in the results, and the counted lemmas behind each."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from sparv_gramprof.config.groups.lemmas import LemmaOptions
from sparv_gramprof.counting.phrases import phrases_among
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.lexicon.rules import Lexicon, Target, chosen_targets, read_targets
from sparv_gramprof.model.changes import Remark
from sparv_gramprof.model.counts import Counts

MAX_LISTED_WORDS = 300_000
MAX_WORD_PERIODS = 2_000_000


@dataclass(frozen=True)
class Vocabulary:
    """Words and word classes.

    Attributes:
        words: `lemma`, `pos` (null if pooled), `word_class` (the commonest part of speech), `target`, and
            the reason why a target is `excluded`.
        members: The `lemma` and `pos` in the counts that belong to each `word`, by its row.
        classes: The parts of speech, which are profiled like words and numbered after them.
        notes: What the user should know about this.
    """

    words: pl.DataFrame
    members: pl.DataFrame
    classes: pl.Series
    notes: list[str]


def make_vocabulary(counts: Counts, options: LemmaOptions, periods: int) -> Vocabulary:
    """Choose the words: the targets, or all that are not excluded."""
    counted = counts.vocabulary().sort("lemma", "pos")
    classes = counted["pos"].unique().sort()
    lexicon = Lexicon(**counts.settings["lexicon"])
    reason = pl.when(pl.col("pos").is_in(options.exclude_pos)).then(pl.lit("left out by exclude_pos"))
    counted = counted.drop_nulls("lemma").with_columns(excluded=reason)
    absent: list[str] = []
    if options.exclude is not None:
        unwanted = read_targets(options.exclude, "sparv_gramprof.exclude")
        named = _matches(counted, lexicon.candidates(unwanted))
        if options.targets is None:
            absent = _absent("Excluded words", unwanted, named["target"])
        named = named.select("lemma", "pos", by_name=pl.lit("left out by exclude")).unique()
        counted = counted.join(named, on=["lemma", "pos"], how="left", nulls_equal=True, maintain_order="left")
        counted = counted.with_columns(excluded=pl.coalesce("excluded", "by_name")).drop("by_name")
    if options.targets is None:
        words, members, notes = _all_words(counted.filter(pl.col("excluded").is_null()), options, periods)
        if counts.settings["lemmas"] is not None:
            notes.append("The counts were made for a list of targets, so they hold no other words.")
    else:
        words, members, notes = _target_words(
            counted, chosen_targets(options.targets), lexicon, counts.settings["lemmas"]
        )
        notes += _phrase_notes(words["lemma"], counts)
    commonest = members.sort("tokens", "pos", descending=[True, False]).unique("word", keep="first")
    words = words.with_row_index("word").join(
        commonest.select("word", word_class="pos"), on="word", how="left", maintain_order="left"
    )
    return Vocabulary(words.drop("word"), members.select("lemma", "pos", "word"), classes, notes + absent)


Chosen = tuple[pl.DataFrame, pl.DataFrame, list[str]]


def _all_words(counted: pl.DataFrame, options: LemmaOptions, periods: int) -> Chosen:
    key = ["lemma"] if options.pool_pos else ["lemma", "pos"]
    words = counted.group_by(key, maintain_order=True).agg(pl.col("tokens").sum())
    fewest, room = options.min_listed or 1, min(MAX_LISTED_WORDS, MAX_WORD_PERIODS // periods)
    if options.min_listed is None and len(words) > room:
        fewest = min(words["tokens"].sort(descending=True)[room] + 1, max(options.min_count, 20))
    listed = words.filter(pl.col("tokens") >= fewest).select(key)
    members = counted.join(listed.with_row_index("word"), on=key, nulls_equal=True)
    unlisted = Remark(
        f"{len(words) - len(listed):,} words with fewer than {fewest} tokens are not listed (see min_listed). "
        "They are kept in the counts."
    )
    notes: list[str] = [unlisted] if len(listed) < len(words) else []
    none = pl.lit(None, pl.String)
    return listed.select("lemma", pos=none if options.pool_pos else "pos", target=none, excluded=none), members, notes


def _target_words(counted: pl.DataFrame, targets: list[Target], lexicon: Lexicon, lemmas: list[str] | None) -> Chosen:
    words = pl.DataFrame(targets, dict.fromkeys(["target", "lemma", "pos"], pl.String), orient="row")
    words = words.with_columns(lexicon.spell(words["lemma"]))
    first = words.select(pl.struct("lemma", "pos").is_first_distinct()).to_series()
    targets, words = [target for target, keep in zip(targets, first, strict=True) if keep], words.filter(first)
    if lemmas is not None and len(absent := words.filter(~pl.col("lemma").is_in(lemmas))):
        raise ConfigError(
            f"The counts were made for other targets, and do not cover '{absent['target'][0]}'.",
            hint="Count again with these targets, or with none.",
        )
    members = _matches(counted, lexicon.candidates(targets)).rename({"target": "word"})
    notes = _absent("Targets", targets, members["word"])
    kept = members.filter(pl.col("excluded").is_null())
    excluded = members.join(kept, on="word", how="anti").group_by("word").agg(pl.col("excluded").min())
    words = words.with_row_index("word").join(excluded, on="word", how="left", maintain_order="left").drop("word")
    if len(names := words.drop_nulls("excluded")["target"]):
        notes.append(f"Targets that exclude or exclude_pos leaves out ({len(names):,}): {_listed(names.to_list())}")
    return words, kept, notes


def _phrase_notes(targets: pl.Series, counts: Counts) -> Iterator[str]:
    """Say which phrases were not searched for, and which targets may have left some of their tokens to a phrase."""
    searched = counts.settings.get("phrases") or []
    if counts.settings["has_sentences"] and (missed := phrases_among(set(targets).difference(searched))):
        yield (
            f"These targets were only looked up as lemmas: {_listed(missed)}. To find them as phrases, give `targets` "
            "to `count`, or to each included corpus."
        )
    if shared := sorted(set(targets) & {word for phrase in searched for word in phrase.split()}):
        yield f"Where a word heads a phrase among the targets, it counts for the phrase alone: {_listed(shared)}."


def _absent(kind: str, words: list[Target], found: pl.Series) -> list[str]:
    """Return a note on the words whose numbers are not among those found, if there are any."""
    numbers = set(found)
    missing = [word.spelling for number, word in enumerate(words) if number not in numbers]
    return [f"{kind} that are not in the corpus ({len(missing):,}): {_listed(missing)}"] if missing else []


def _listed(names: list[str]) -> str:
    return ", ".join(names[:10]) + (", …" if len(names) > 10 else "")


def _matches(counted: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """Return the counted words that each target names. Counts without any part of speech match by lemma."""
    joined = counted.join(candidates.rename({"pos": "wanted"}), on="lemma")
    if counted["pos"].is_not_null().any():
        joined = joined.filter(pl.col("wanted").is_null() | (pl.col("wanted") == pl.col("pos")))
    return joined.drop("wanted").unique()
