"""Counting the variables' matches in each text."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.shards import StoredShard
from sparv_gramprof.model.variables import TALLY
from sparv_gramprof.queries.tokens import Tokens, attribute_finder
from sparv_gramprof.variables.coding import coded_matches
from sparv_gramprof.variables.definitions import Variable

_KEYS = [name for name in TALLY if name != "count"]


def own_shards(counts: Counts) -> Sequence[StoredShard] | None:
    """Return the shards with the tokens of all the texts, if the counts have them."""
    return counts.tokens.stored if counts.tokens and len(counts.tokens.texts) == len(counts.texts) else None


def with_variables(
    counts: Counts, variables: Sequence[Variable], shards: Sequence[StoredShard] | None, name: str = "these counts"
) -> Counts:
    """Return counts that have a tally of each variable.

    Args:
        counts: They may have some of the tallies already.
        variables: The variables.
        shards: The tokens of the counts, or None if they are not at hand.
        name: What an error calls the counts.
    """
    if not (missing := [variable for variable in variables if variable.key not in counts.variables]):
        return counts
    if not counts.settings["has_sentences"]:
        raise ConfigError(
            f"{missing[0].where}: a variable needs sentences, and {name} came from profiles that have none.",
            hint="Use the corpus itself as the source, or remove `variables`.",
        )
    if shards is None or counts.texts["skipped"].sum():
        raise ConfigError(
            f"{missing[0].where} was not counted in {name}, whose tokens are not all at hand.",
            hint="Give that corpus the same variable, for example in a shared `parent` config, and count it again.",
        )
    is_attribute = attribute_finder(shards)

    def tally(shard: StoredShard) -> list[pl.DataFrame]:
        tokens = Tokens(shard.open(), is_attribute)
        return [coded_matches(variable, tokens).group_by(_KEYS).len("count").cast(TALLY) for variable in missing]

    by_shard = list(ordered_map(tally, shards))
    tallies = {
        variable.key: pl.concat([TALLY.to_frame(), *(each[place] for each in by_shard)])
        .group_by(_KEYS)
        .sum()
        .sort(_KEYS)
        for place, variable in enumerate(missing)
    }
    return replace(counts, variables={**counts.variables, **tallies})
