"""Finding the result that answers for each gold word."""

import polars as pl

from sparv_gramprof.evaluation.gold import Gold
from sparv_gramprof.lexicon.rules import Lexicon

NOT_LISTED = "not in the results"


def answer(gold: Gold, scores: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Return a row per gold word: `word`, `gold`, and its `lemma`, `pos`, `status`, `score` and `reason`.

    A word without a part of speech is answered by the pooled lemma, or else by its commonest part of speech.
    """
    candidates = lexicon.candidates(gold.words).rename({"target": "number", "pos": "wanted"})
    wanted, pos = pl.col("wanted"), pl.col("pos")
    found = scores.select("lemma", "pos", "status", "score", "reason", "tokens").join(candidates, on="lemma")
    found = found.filter((wanted == pos).fill_null(True))
    found = found.sort(wanted.eq_missing(pos), "tokens", "lemma", "pos", descending=True).unique("number", keep="first")
    words = pl.DataFrame({"word": [word.spelling for word in gold.words], "gold": gold.values}).with_row_index("number")
    words = words.join(found, on="number", how="left", maintain_order="left")
    reason = pl.when(pl.col("lemma").is_null()).then(pl.lit(NOT_LISTED)).otherwise("reason")
    return words.select("word", "gold", "lemma", "pos", "status", "score", reason=reason)
