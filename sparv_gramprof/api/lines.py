"""The lines behind a count."""

from pathlib import Path

import polars as pl

from sparv_gramprof.api.lookup import find_variable, find_words, owners_of
from sparv_gramprof.api.runs import open_run
from sparv_gramprof.concordances.concordance import Concordance
from sparv_gramprof.concordances.index import Index
from sparv_gramprof.concordances.request import Matches, Request, Search, Where, Words
from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.errors import GramprofError, InputError
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.changes import Changes


def lines(
    results: Changes | Path | str,
    word: str | None = None,
    pos: str | None = None,
    *,
    query: str | None = None,
    value: str | None = None,
    variant: str | None = None,
    group: str | None = None,
    period: str | None = None,
    until: str | None = None,
    text: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    sort: str = "date",
) -> pl.DataFrame:
    """Return a row for each hit behind a count, with its sentence and the attributes of its text.

    Args:
        results: What `score` or `load` returned, or a corpus directory in which Sparv has run.
        word: A lemma, or the name of a variable. Without `pos` or `value`, a variable of that name is taken.
        pos: The part of speech. Without it, all that the lemma has.
        query: In place of a word: a phrase, a CQP query or a Grew request.
        value: For a lemma: a category and a value as in `profiles`, such as `Number=Sing`, or a category alone.
        variant: For a variable: one of its variants.
        group: For a variable with `by`: one of its groups.
        period: A period, or the first of several.
        until: The last of several periods.
        text: The name of a text.
        sample: Draw this many of the lines at random.
        seed: The seed of that draw. Without it, the run's `seed`.
        sort: `date`, `left`, `match`, `right` or another column.

    Raises:
        GramprofError: If there is no such word, value or period, if the run has `sentences: false`, or if its token
            store is gone.
    """
    concordance = concordance_of(results)
    what = subject(concordance, word, pos, query=query, value=value, variant=variant, group=group)
    where = Where(period=period and str(period), until=until and str(until), text=text)
    return pl.concat(concordance.pages(Request(what, where, sample, seed, sort)))


def concordance_of(results: Changes | Path | str) -> Concordance:
    """Return the concordance of results that are in memory or in a corpus directory."""
    origin = results.origin if isinstance(results, Changes) else results
    if isinstance(origin, Index) and isinstance(results, Changes):
        return Concordance(origin, results)
    if not isinstance(origin, Path | str):
        raise InputError("These are not results with lines.", hint="Give what `score` or `load` returned, or a folder.")
    run = open_run(origin)
    if isinstance(results, Changes) and run.record != results.run:
        raise InputError("Sparv has run again since these results were loaded.", hint="Load them again.")
    return run.concordance()


def subject(
    concordance: Concordance,
    word: str | None,
    pos: str | None = None,
    *,
    query: str | None = None,
    value: str | None = None,
    variant: str | None = None,
    group: str | None = None,
) -> Words | Matches | Search:
    """Return what a user's arguments, which are those of `lines`, ask for."""
    of_word, of_variable = pos is not None or value is not None, variant is not None or group is not None
    if query is not None:
        if word is not None or of_word or of_variable:
            hint = 'Put all conditions in it, as in [lemma="arm" & feats contains "Number=Sing"].'
            raise GramprofError("A query takes no word, part of speech, value, variant or group.", hint=hint)
        return Search(query)
    if word is None:
        raise GramprofError("Nothing to look for.", hint="Give a lemma, the name of a variable, or a query.")
    if of_word and of_variable:
        raise GramprofError("A lemma has no variants or groups, and a variable has no part of speech or value.")
    if of_variable or (not of_word and find_variable(concordance.changes.run, word)):
        return Matches(word, variant, group)
    return Words(words_of(concordance, word, pos), value=value)


def words_of(concordance: Concordance, typed: str, pos: str | None) -> tuple[tuple[str, str | None], ...]:
    """Return the words of a lemma or an old spelling: in the tables, or else among all that were counted."""
    index, scores = concordance.index, concordance.changes["scores"]
    lemma = typed if typed in scores["lemma"] or typed in scores["target"] else clean(typed)
    if lemma not in scores["lemma"] and lemma not in scores["target"]:
        lemma = Lexicon(**index.counts.settings["lexicon"]).spell(pl.Series([lemma]))[0]
        lemma = index.refiling.aliases.get(lemma, lemma) if index.refiling else lemma
    try:
        rows = find_words(concordance.changes, lemma, pos, by_form=False)
    except GramprofError:
        counted = [
            word for word in concordance.counted_words(lemma) if pos is None or (word[1] or "").upper() == pos.upper()
        ]
        if lemma and counted:
            return tuple(counted)
        owners = owners_of(concordance.changes["all_forms"], lemma)["lemma"]
        if lemma in scores["lemma"] or not len(owners):
            raise
        hint = f"Give the lemma, or give the form as a query to get only its lines. It is a form of '{owners[0]}'."
        raise GramprofError(f"There is no lemma '{lemma}'.", hint=hint) from None
    # A word whose parts of speech are pooled has the tokens of any others with its lemma.
    is_pooled = rows["pos"].is_null().any() and rows["target"].is_not_null().any()
    return tuple((rows.filter(pl.col("pos").is_null()) if is_pooled else rows).select("lemma", "pos").rows())
