"""Every match of a variable with its sentence, and a few of them as examples."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.model.shards import Shard
from sparv_gramprof.model.variables import VARIABLE_SCHEMAS, conformed
from sparv_gramprof.queries.tokens import Tokens, attribute_finder
from sparv_gramprof.variables.coding import coded_matches, token_values
from sparv_gramprof.variables.definitions import Variable
from sparv_gramprof.variables.texts import Texts

MAX_LINES = 2_000_000
CONTEXT = 20
"""The most words on each side of a match."""
_OF_NODES = ("form", "lemma", "pos", "feats", "deprel")
_COLUMNS = VARIABLE_SCHEMAS["variable_matches"]


def concordance(variable: Variable, texts: Texts, matches: int, seed: int) -> pl.DataFrame:
    """Return the rows of `variable_matches` in the corpus's own texts, or a sample if the `matches` are too many."""
    counts = texts.counts
    is_attribute = attribute_finder(counts.tokens.stored if counts.tokens else ())
    about = texts.places.with_columns(texts.described(but=_COLUMNS))
    if variable.by_text:
        about = about.with_columns(group=texts.attribute(variable.by_text, variable.by_key))

    def lines(numbered: tuple[int, Shard]) -> pl.DataFrame:
        number, shard = numbered
        found = coded_matches(variable, tokens := Tokens(shard, is_attribute))
        is_drawn = np.random.default_rng([seed, number]).random(len(found)) * matches < MAX_LINES
        found = found.filter(texts.is_compared[found["text"].to_numpy()] & is_drawn)
        first = found["first"].to_numpy()
        nodes = {
            f"{node}.{name}": token_values(tokens, name, found[f"#{node}"].to_numpy())
            for node in variable.nodes
            for name in _OF_NODES
        }
        table = found.select(variable.variant_names(), "group", variable=pl.lit(variable.name), **nodes)
        quotes = shard.quote(first, found["last"].to_numpy(), CONTEXT).rename({"form": "match"})
        return table.with_columns(*about[found["text"].to_numpy()], *quotes)

    return conformed("variable_matches", list(ordered_map(lines, enumerate(counts.shards()))))


def examples(lines: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Draw twice `examples` lines of each variant, from as many periods and texts as can be, and uncut ones first."""
    is_cut = pl.max_horizontal(pl.col("left", "right").str.count_matches(" ", literal=True)) + 1 >= CONTEXT
    drawn = lines.select(*VARIABLE_SCHEMAS["variable_examples"]).with_row_index("row")
    drawn = drawn.with_columns(lot=is_cut + pl.Series(np.random.default_rng(options.seed).random(len(lines))))
    turns = [pl.col("lot").rank("ordinal").over("variant", *keys) for keys in (["file", "text"], ["period"])]
    drawn = drawn.sort(turns[1], turns[0], "lot").group_by("variant").head(2 * options.examples)
    return drawn.sort("year", "row")
