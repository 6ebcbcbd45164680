"""Our counts in the format of Giulianelli, Kutuzov and Pivovarova's scripts."""

import json
import re
from pathlib import Path

import polars as pl

from sparv_gramprof.json_profiles import KINDS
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
    counts = counts.sort("word", -pl.col("count"), "value")
    counts = counts.with_columns(word=keys.gather(counts["word"]))
    parts, categories = counts.partition_by("category", "period", as_dict=True), set(counts["category"].unique())
    for kind, category in KINDS.items():
        for name, period in zip(names, periods, strict=True) if category in categories else ():
            profiles: dict[str, dict[str, int]] = {key: {} for key in keys}
            for key, value, count in parts.get((category, period), counts.clear())["word", "value", "count"].rows():
                profiles[key][value] = count
            text = json.dumps(profiles, ensure_ascii=False)
            (folder / f"{name}_{kind}.json").write_text(f"{text}\n", encoding="utf-8")
