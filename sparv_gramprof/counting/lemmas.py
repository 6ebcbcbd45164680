"""The lemma and the features that each token is counted with."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Coded, recode
from sparv_gramprof.counting.phrases import with_phrases
from sparv_gramprof.lexicon.rules import Lexicon
from sparv_gramprof.model.counts import NO_FEATS
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard

CHOSEN_LEMMA = "#chosen"
"""The column with the lemma that was chosen from a token's set of lemmas, or null if it has none."""


def as_counted(shard: Shard, lexicon: Lexicon, phrases: Sequence[str] | None = None) -> Shard:
    """Return a shard with `CHOSEN_LEMMA` and `COUNTED_LEMMA`, and with each FEATS bundle in one spelling.

    Counts, example sentences and token annotations all start from this, so they agree on what a token is.
    """
    chosen, feats = shard.column(lexicon.attribute, required=False), shard.column("feats")
    if lexicon.attribute != "form":
        chosen = recode(chosen, lexicon.choose(chosen.values))
    lemmas = _or_form(chosen, shard)
    counted = shard.with_columns(
        {
            CHOSEN_LEMMA: chosen,
            COUNTED_LEMMA: recode(lemmas, lexicon.spell(lemmas.values)),
            "feats": recode(feats, pl.Series(map(_bundle, feats.values), dtype=pl.String)),
        }
    )
    return with_phrases(counted, phrases) if phrases else counted


def _or_form(lemmas: Coded, shard: Shard) -> Coded:
    """Let the form stand in for an unknown lemma."""
    if not lemmas.values.has_nulls():
        return lemmas
    unknown, forms = np.flatnonzero(~lemmas.is_known()), shard.column("form")
    used, form = np.unique(forms.codes[unknown], return_inverse=True)
    codes = lemmas.codes.copy()
    codes[unknown] = len(lemmas.values) + form
    return recode(Coded(codes, lemmas.values), pl.concat([lemmas.values, forms.values.gather(used)]))


@lru_cache(2**14)
def _bundle(feats: str | None) -> str:
    """Return features sorted, each once, and without outer bars."""
    features = {feature.strip() for feature in (feats or "").split("|")} - {"", NO_FEATS}
    return "|".join(sorted(features, key=lambda feature: (feature.lower(), feature))) or NO_FEATS
