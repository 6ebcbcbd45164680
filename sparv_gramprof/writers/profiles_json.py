"""Our counts in the format of Giulianelli, Kutuzov and Pivovarova's scripts."""

import json
import re
from pathlib import Path

import polars as pl

from sparv_gramprof.core.arrays import encode
from sparv_gramprof.model.json_profiles import KINDS
from sparv_gramprof.writers.tables import write_tsv


def write_profiles_json(words: pl.DataFrame, counts: pl.DataFrame, periods: list[str], folder: Path) -> None:
    """Write `corpusN_morph.json` and its siblings, and `corpora.tsv`, which says what period each N is.

    Args:
        words: `lemma`, `pos` and `target`. Every file has all of them, as the scripts require.
        counts: `word` (a row of `words`), `period`, and `category`, `value` and `count` as they were counted.
        periods: The periods that have texts, in order.
        folder: Where to write.
    """
    # The scripts name a target by its lemma alone. That will do unless two words share one.
    bare = words["target"].is_not_null().all() and words["lemma"].is_unique().all()
    keys = words.select(pl.concat_str("lemma", *([] if bare else ["pos"]), separator="_", ignore_nulls=True))["lemma"]
    numbered = all(re.fullmatch(r"corpus[0-9]{1,9}", period) for period in periods)
    names = periods if numbered else [f"corpus{number}" for number in range(1, len(periods) + 1)]
    write_tsv(pl.DataFrame({"corpus": names, "period": periods}), folder / "corpora.tsv")
    counts = counts.with_columns(member=pl.concat_str(_quoted(counts["value"]), "count", separator=": "))
    counts = counts.sort("word", -pl.col("count"), "value")
    members = counts.group_by("category", "period", "word").agg(pl.col("member").str.join(", "))
    keys, parts = _quoted(keys), members.partition_by("category", "period", as_dict=True)
    for kind, category in KINDS.items():
        for name, period in zip(names, periods, strict=True) if category in members["category"] else ():
            part = parts.get((category, period), members.clear())
            profiles = pl.repeat("", len(keys), eager=True).scatter(part["word"], part["member"])
            text = (keys + ": {" + profiles + "}").str.join(", ").item()
            (folder / f"{name}_{kind}.json").write_text(f"{{{text}}}\n", encoding="utf-8")


def _quoted(strings: pl.Series) -> pl.Series:
    codes, values = encode(strings)
    return pl.Series(map(json.JSONEncoder(ensure_ascii=False).encode, values), dtype=pl.String).gather(codes)
