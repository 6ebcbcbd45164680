"""Finding the tokens of words, and among them those that count for a value."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sparv_gramprof.concordances.index import Index
from sparv_gramprof.concordances.postings import CATEGORIES, PARTNER, PLACE, Postings
from sparv_gramprof.concordances.request import Words, category_and_value
from sparv_gramprof.core.arrays import Bools
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.counting.families import family_of, observe
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import DEPENDENT, FEATS, WORD
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.spelling.refiling import respelled_values

_LABEL = ["counted_category", "counted_value"]
_WORD = ["lemma", "pos"]
_COLUMNS = [*PLACE, *_WORD, *CATEGORIES]


def word_hits(
    wanted: Words, texts: Bools, shards: Sequence[int], postings: Postings, index: Index, changes: Changes
) -> pl.DataFrame:
    """Return the tokens of some words in some texts, with their `PLACE`, `lemma`, `pos` and `CATEGORIES`.

    If a value is wanted, there is a row with its `value` for each time that a token counts for it, which may be twice.
    """
    tokens = postings.scan(shards).with_columns(last="token")
    if wanted.value is None:
        return _of_words(tokens.drop(DEPENDENT, PARTNER), wanted, texts, index).select(_COLUMNS)
    category, value = category_and_value(wanted.value, index.labels)
    labels = index.labels.filter(category=category)
    counted = labels["counted_category"].unique().to_list()
    tokens = tokens if counted == [DEPENDENT] else tokens.drop(DEPENDENT, PARTNER)
    found, shown = _observations(_of_words(tokens, wanted, texts, index), index, counted), pl.col("value")
    if not labels["value"].has_nulls():
        found = found.join(labels.drop("category"), on=_LABEL)
    else:
        found = found.with_columns(value="counted_value")
        if category not in (FEATS, WORD) and value in (None, OTHER):
            found, shown = _with_pooled(found, changes["profiles"].filter(category=category)), pl.col("shown")
    found = found.filter(~shown.is_in(wanted.without), pl.lit(True) if value is None else shown == value)
    return found.select(*_COLUMNS, "value", f"^{PARTNER}$")


def _of_words(tokens: pl.LazyFrame, wanted: Words, texts: Bools, index: Index) -> pl.DataFrame:
    """Keep the wanted tokens, and give them the `lemma` and `pos` that the tables have for them."""
    tokens = tokens if texts.all() else tokens.filter(pl.col("text").is_in(pl.Series(np.flatnonzero(texts)).implode()))
    if wanted.words is None:
        found = tokens.filter(pl.col("counted_pos").eq_missing(wanted.word_class))
        return found.rename({"counted_lemma": "lemma", "counted_pos": "pos"}).collect()
    words = pl.DataFrame(list(wanted.words), dict.fromkeys(_WORD, pl.String), orient="row")
    members = words.join(index.members, on=_WORD, how="left", nulls_equal=True)
    # A word that the tables do not list is as it was counted.
    is_listed = pl.col("counted_lemma").is_not_null()
    members = members.with_columns(
        pl.when(is_listed).then(f"counted_{name}").otherwise(name).alias(f"counted_{name}") for name in _WORD
    )
    found = tokens.filter(pl.col("counted_lemma").is_in(members["counted_lemma"].unique().to_list()))
    return found.collect().join(members, on=["counted_lemma", "counted_pos"], nulls_equal=True)


def _with_pooled(found: pl.DataFrame, profile: pl.DataFrame) -> pl.DataFrame:
    """Add the value under which each word is `shown` in a profile, and drop those that the profile leaves out."""
    values = profile.select(*_WORD, "value").unique().with_columns(shown="value")
    found = found.join(values, on=[*_WORD, "value"], how="left", nulls_equal=True)
    found = found.with_columns(pl.col("shown").fill_null(OTHER))
    return found.join(values, on=[*_WORD, "shown"], how="semi", nulls_equal=True)


def _observations(hits: pl.DataFrame, index: Index, categories: list[str]) -> pl.DataFrame:
    """Return a row for each `counted_category` and `counted_value` that each hit has in some categories.

    Where another token gave the value, such as a dependent, `PARTNER` says how many tokens later it stands.
    """
    if len(categories) > 1 or categories[0] not in (*CATEGORIES, DEPENDENT):
        return _observed_again(hits, index, categories)
    hits = hits.drop_nulls(categories)
    hits = hits.explode(DEPENDENT, PARTNER, empty_as_null=False) if categories == [DEPENDENT] else hits
    return hits.with_columns(counted_category=pl.lit(categories[0]), counted_value=categories[0])


def _observed_again(hits: pl.DataFrame, index: Index, categories: list[str]) -> pl.DataFrame:
    """Observe the categories that the postings lack just as they were counted, in the shards that have hits."""
    counts, by_shard = index.counts, hits.partition_by("shard", as_dict=True)
    families = [name for name in counts.settings["families"] if name in map(family_of, categories)]
    attributes = [name for name in counts.settings["attributes"] if name in categories]

    def in_shard(numbered: tuple[int, Shard]) -> pl.DataFrame:
        assert counts.tokens is not None
        here, shard = by_shard[numbered[0],], counts.tokens.as_counted(numbered[1])
        is_hit, lemmas = np.zeros(len(shard), bool), shard.column(COUNTED_LEMMA)
        is_hit[here["token"].to_numpy()] = True
        view, found = View(shard, lemmas.values.gather(np.unique(lemmas.codes[is_hit]))), []
        for observed in observe(view, families, attributes):
            kept = is_hit[observed.rows]
            rows = observed.rows[kept]
            partners = np.full(len(rows), -1) if observed.partners is None else observed.partners[kept]
            distance = pl.Series(PARTNER, partners - rows, pl.Int32).set(pl.Series(partners < 0), None)
            labels = observed.labels[observed.codes[kept]].with_columns(distance, token=rows.astype(np.int32))
            found.append(labels.filter(pl.col("category").is_in(categories)).drop_nulls("value"))
        labels = respelled_values(pl.concat(found), index.refiling) if index.refiling else pl.concat(found)
        return here.join(labels.rename({"category": _LABEL[0], "value": _LABEL[1]}), on="token")

    added = pl.DataFrame(schema={**dict.fromkeys(_LABEL, pl.String), PARTNER: pl.Int32})
    used = (each for each in enumerate(counts.shards()) if each[:1] in by_shard)
    return pl.concat([hits.clear().hstack(added), *ordered_map(in_shard, used)])
