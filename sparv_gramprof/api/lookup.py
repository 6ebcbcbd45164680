"""Finding the word that a user typed."""

import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import polars as pl

from sparv_gramprof.errors import GramprofError
from sparv_gramprof.model.changes import Changes

_MOST_COMPARED = 20_000


def find_words(changes: Changes, lemma: str, pos: str | None = None, *, by_form: bool = True) -> pl.DataFrame:
    """Return the scores of a lemma, the commonest part of speech first. Suggest others for a miss.

    Failing a lemma, it may be a target as it was written, an old spelling or, with `by_form`, a word form.
    """
    scores, lemma = changes["scores"], unicodedata.normalize("NFC", lemma)
    respelled = [("lemma", new) for new in changes["spellings"].filter(old=lemma.strip())["new"]]
    owners = [("lemma", owner) for owner in owners_of(changes["all_forms"], lemma)["lemma"]] if by_form else []
    for column, spelling in (("lemma", lemma), ("target", lemma), ("lemma", lemma.strip()), *respelled, *owners):
        if len(rows := scores.filter(pl.col(column) == spelling)):
            break
    else:
        near = _near(scores, lemma.strip())
        hint = f"Did you mean: {', '.join(near)}?" if near else "Words are listed by lemma, in scores.tsv."
        raise GramprofError(f"There is no word '{lemma}' in the results.", hint=hint)
    if pos is None:
        return rows.sort("tokens", descending=True, maintain_order=True)
    if not len(chosen := rows.filter(pl.col("pos").str.to_uppercase() == pos.upper())):
        known = ", ".join(rows["pos"].drop_nulls())
        hint = f"It is there as {known}." if known else "Its parts of speech are pooled: give none."
        raise GramprofError(f"There is no {pos} '{lemma}' in the results.", hint=hint)
    return chosen


def owners_of(all_forms: pl.DataFrame, form: str) -> pl.DataFrame:
    """Return the rows of the words that have a form, in any case, the one that has it most often first."""
    owners = all_forms.filter(form=unicodedata.normalize("NFC", form).strip().lower())
    return owners.sort("count", descending=True, maintain_order=True)


def find_variable(run: Mapping[str, Any], name: str) -> str | None:
    """Return the variable that a user means, given the record of the run, or None if there is none of that name."""
    typed, names = unicodedata.normalize("NFC", name).strip(), run.get("variables", {})
    return typed if typed in names else next((each for each in names if each.casefold() == typed.casefold()), None)


def rows_about(table: pl.DataFrame, word: Mapping[str, Any]) -> pl.DataFrame:
    """Return a table's rows about a word. A table that is not about words is returned whole."""
    if "lemma" not in table.columns:
        return table
    return table.filter(pl.col("lemma") == word["lemma"], pl.col("pos").eq_missing(word["pos"]))


def _near(scores: pl.DataFrame, typed: str) -> list[str]:
    """Return lemmas that differ only in case or accents, then similar ones among the most frequent."""
    length = pl.col("lemma").str.len_chars().cast(pl.Int64)
    words = scores.filter((length - len(typed)).abs() <= 3).sort("tokens", descending=True, maintain_order=True)
    words = words.select("lemma", bare=_bare(pl.col("lemma"))).unique("lemma", maintain_order=True)
    bare = pl.select(_bare(pl.lit(typed))).item()
    similar = get_close_matches(bare, words["bare"].head(_MOST_COMPARED).unique().to_list(), n=5, cutoff=0.65)
    found = (words.filter(pl.col("bare") == each)["lemma"].head(2) for each in dict.fromkeys([bare, *similar]))
    return pl.concat(found).head(5).to_list()


def _bare(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.normalize("NFD").str.replace_all(r"\p{M}", "")
