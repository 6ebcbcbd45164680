"""Finding hits. Each is a row with its `shard`, its `text`, the rows of its first `token` and its `last` one."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from sparv_gramprof.concordances.index import Index
from sparv_gramprof.concordances.postings import CATEGORIES, Postings
from sparv_gramprof.concordances.request import Words, category_and_value
from sparv_gramprof.core.arrays import Bools
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.counting.families import family_of, observe
from sparv_gramprof.counting.view import View
from sparv_gramprof.model.counts import DEPREL, FEATS, WORD
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.queries.tokens import Tokens, attribute_finder
from sparv_gramprof.spelling.refiling import respelled_values

PLACE = ["shard", "text", "token", "last"]
_LABEL = ["counted_category", "counted_value"]
_WORD = ["lemma", "pos"]


def word_hits(index: Index, postings: Postings, shards: Sequence[int], texts: Bools, wanted: Words) -> pl.DataFrame:
    """Return the tokens of some words in some texts, with their `lemma`, `pos` and `CATEGORIES`."""
    tokens = postings.scan(shards).with_columns(last="token")
    is_chosen = pl.lit(pl.Series(texts)).gather(pl.col("text"))
    if wanted.words is None:
        found = tokens.filter(pl.col("counted_pos").eq_missing(wanted.word_class)).collect().filter(is_chosen)
        return found.select(*PLACE, lemma="counted_lemma", pos="counted_pos").hstack(found.select(CATEGORIES))
    words = pl.DataFrame(list(wanted.words), dict.fromkeys(_WORD, pl.String), orient="row")
    members = words.join(index.members, on=_WORD, how="left", nulls_equal=True)
    # A word that the tables do not list is as it was counted.
    is_listed = pl.col("counted_lemma").is_not_null()
    members = members.with_columns(
        pl.when(is_listed).then(f"counted_{name}").otherwise(name).alias(f"counted_{name}") for name in _WORD
    )
    lemmas = members["counted_lemma"].unique()
    found = tokens.filter(pl.col("counted_lemma").is_in(lemmas.to_list())).collect().filter(is_chosen)
    found = found.join(members, on=["counted_lemma", "counted_pos"], nulls_equal=True)
    return found.select(*PLACE, *_WORD, *CATEGORIES)


def with_values(hits: pl.DataFrame, index: Index, wanted: Words, profiles: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each time that a token counts for the wanted value, which may be twice, with that `value`.

    Args:
        hits: The tokens.
        index: The run.
        wanted: The value.
        profiles: The words' rows of that table, which show the values that were too rare to be told apart.
    """
    assert wanted.value is not None
    category, value = category_and_value(wanted.value, index.labels)
    labels = index.labels.filter(category=category)
    found = _observations(hits, index, labels["counted_category"].unique().to_list())
    shown = pl.col("value")
    if not labels["value"].has_nulls():
        found = found.join(labels.drop("category"), on=_LABEL)
    else:
        found = found.with_columns(value="counted_value")
        if category not in (FEATS, WORD) and value in (None, OTHER):
            found, shown = _with_pooled(found, profiles.filter(category=category)), pl.col("shown")
    found = found.filter(~shown.is_in(wanted.without), pl.lit(True) if value is None else shown == value)
    return found.select(*hits.columns, "value", "^partner$")


def _with_pooled(found: pl.DataFrame, profile: pl.DataFrame) -> pl.DataFrame:
    """Add the value under which each word is `shown` in a profile, and drop those that the profile leaves out."""
    values = profile.select(*_WORD, "value").unique().with_columns(shown="value")
    found = found.join(values, on=[*_WORD, "value"], how="left", nulls_equal=True)
    found = found.with_columns(pl.col("shown").fill_null(OTHER))
    return found.join(values, on=[*_WORD, "shown"], how="semi", nulls_equal=True)


def _observations(hits: pl.DataFrame, index: Index, categories: list[str]) -> pl.DataFrame:
    """Return a row for each `counted_category` and `counted_value` of each hit, in some categories.

    Where another token gave the value, such as a dependent, its form is the `partner`.
    """
    if categories in ([FEATS], [DEPREL], [WORD]):
        found = hits.with_columns(counted_category=pl.lit(categories[0]), counted_value=categories[0])
        return found.drop_nulls("counted_value")
    counts, by_shard = index.counts, hits.partition_by("shard", as_dict=True)
    families = [name for name in counts.settings["families"] if name in map(family_of, categories)]
    attributes = [name for name in counts.settings["attributes"] if name in categories]

    def in_shard(numbered: tuple[int, Shard]) -> pl.DataFrame:
        assert counts.tokens is not None
        here, shard = by_shard[numbered[0],], counts.tokens.as_counted(numbered[1])
        is_hit, lemmas = np.zeros(len(shard), bool), shard.column(COUNTED_LEMMA)
        is_hit[here["token"].to_numpy()] = True
        view, found = View(shard, lemmas.values.gather(np.unique(lemmas.codes[is_hit]))), []
        forms = shard.column("form")
        for observed in observe(view, families, attributes):
            kept = is_hit[observed.rows]
            rows = observed.rows[kept].astype(np.int32)
            partners = np.full(len(rows), -1) if observed.partners is None else observed.partners[kept]
            partner = forms.values.gather(forms.codes[partners]).set(pl.Series(partners < 0), None)
            labels = observed.labels[observed.codes[kept]].with_columns(token=rows, partner=partner)
            found.append(labels.filter(pl.col("category").is_in(categories)).drop_nulls("value"))
        labels = respelled_values(pl.concat(found), index.refiling) if index.refiling else pl.concat(found)
        return here.join(labels.rename({"category": _LABEL[0], "value": _LABEL[1]}), on="token")

    none = hits.clear().with_columns(pl.lit(None, pl.String).alias(name) for name in (*_LABEL, "partner"))
    used = (each for each in enumerate(counts.shards()) if each[:1] in by_shard)
    return pl.concat([none, *ordered_map(in_shard, used)])


def query_hits(
    index: Index, shards: Sequence[int], texts: Bools, match: Callable[[Tokens], pl.DataFrame]
) -> pl.DataFrame:
    """Return the matches in some texts. `match` gives those of a shard: `first`, `last`, and any other columns."""
    assert index.counts.tokens is not None
    is_attribute, wanted = attribute_finder(index.counts.tokens.stored), set(shards)

    def in_shard(numbered: tuple[int, Shard]) -> pl.DataFrame:
        number, shard = numbered
        found = match(Tokens(shard, is_attribute)).rename({"first": "token"})
        text = shard.text[found["token"].to_numpy()]
        found = found.with_columns(shard=number, text=text).cast(dict.fromkeys(PLACE, pl.Int32))
        return found.filter(texts[text])

    return pl.concat(ordered_map(in_shard, (each for each in enumerate(index.counts.shards()) if each[0] in wanted)))
