"""Answer files as SemEval-2020 Task 1 wants them: `word<TAB>value`, without a header or quoting."""

from pathlib import Path

import polars as pl


def write_answers(scores: pl.DataFrame, folder: Path) -> None:
    """Write `graded.txt` and `binary.txt`. The official scorer needs every word, so one without a score gets 0."""
    named = pl.concat_str("lemma", "pos", separator="_", ignore_nulls=True)
    # A target in two columns has only its lemma as its spelling, and two targets may share that.
    word = pl.when(pl.col("target").is_unique()).then("target").fill_null(named)
    values = {"graded": pl.col("score").fill_null(0), "binary": pl.col("status").eq_missing("changed").cast(pl.Int8)}
    folder.mkdir(parents=True, exist_ok=True)
    for task, value in values.items():
        with (folder / f"{task}.txt").open("wb") as file:
            scores.select(word, value).write_csv(file, separator="\t", include_header=False, quote_style="never")
