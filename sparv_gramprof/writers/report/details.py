"""What the report holds about each word, and how many words that leaves room for."""

import polars as pl

from sparv_gramprof.model.changes import IS_TREND_ONLY, SIDES, Changes
from sparv_gramprof.writers.prose.periods import around, side, span
from sparv_gramprof.writers.prose.senses import described_senses
from sparv_gramprof.writers.prose.story import is_trend_only, tell
from sparv_gramprof.writers.report.senses import sense_series
from sparv_gramprof.writers.report.series import WORD, numbered, profile_series, step
from sparv_gramprof.writers.report.variables import word_groups

BUDGET = 11_000_000
"""Bytes of the file for the details of words, by these estimates of what a value costs once it is packed."""
_PER_ITEM, _PER_REAL, _PER_LETTER, _PER_LETTER_OF_QUERY = 1.1, 4, 0.6, 0.03
_AS_EXPORTED = ("categories", "changepoints", "pairs", "contributions", "word_picture", "sense_examples")
TABLES = [*_AS_EXPORTED, "examples", "queries", "series", "frequencies", "forms", "senses", "word_curves"]
"""The tables that a word's page can have rows of."""
_PAIRS = ["id", "before", "after", "status", "score", "q", "category", "value", "share_before", "share_after"]


def word_tables(changes: Changes, words: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Return the tables about some words, with each word's `id` in place of its name."""
    names, periods = words.select("id", *WORD), changes["periods"]["period"]
    tables = {name: numbered(changes[name], names) for name in _AS_EXPORTED if name in changes.tables}
    tables["word_curves"] = numbered(word_groups(changes["word_curves"], changes.run["settings"].get("by")), names)
    tables["examples"], tables["queries"] = _examples(changes, words), _queries(changes, words)
    in_full = numbered(changes["values"], names)["id"].unique()
    tables["series"] = profile_series(numbered(changes["profiles"], names), words, periods, in_full)
    for name, keys, values in (("frequencies", ["id"], ["count", "texts"]), ("forms", ["id", "form"], ["count"])):
        rows = numbered(changes[name], names).filter(pl.col("count") > 0)
        tables[name] = rows.select(*keys, step(periods), *values).group_by(keys, maintain_order=True).agg(pl.all())
    tables["categories"] = tables["categories"].select("id", "category", pl.col("score").round(3))
    if len(changes["senses"]):
        tables["senses"] = numbered(sense_series(changes), names)
    if "pairs" in tables:
        tables["pairs"] = tables["pairs"].select(_PAIRS)
    return tables


def _examples(changes: Changes, words: pl.DataFrame) -> pl.DataFrame:
    """Return the sentences of all values. One that shows several is in neighbouring rows, which pack into little."""
    rows = pl.concat(numbered(changes[name], words.select("id", *WORD)) for name in ("examples", "value_examples"))
    rows = rows.with_columns(
        is_of_trend=pl.col("value").is_null() & words.select(IS_TREND_ONLY).to_series()[rows["id"]]
    )
    order = ["id", step(changes["periods"]["period"]), "file", "text", "sentence_id", "position"]
    return rows.sort(order, maintain_order=True).drop("file", "position")


def _queries(changes: Changes, words: pl.DataFrame) -> pl.DataFrame:
    """Return the queries of all values. That of a trend, or of a new or lost word, has no value."""
    names = words.select("id", *WORD)
    finding = words.select("id", pl.when(~IS_TREND_ONLY).then(pl.col("category", "value")))
    main = numbered(changes["queries"], names).join(finding, on="id", maintain_order="left")
    rows = pl.concat([main, numbered(changes["value_queries"], names)], how="diagonal")
    return rows.sort("id", "side", maintain_order=True)


def affordable(tables: dict[str, pl.DataFrame], words: int) -> int:
    """Return how many of the first words fit in the budget with all their details."""
    costs = []
    for table in tables.values():
        cost = pl.lit(0.0)
        for name, kind in table.schema.items():
            if isinstance(kind, pl.List):
                cost += pl.col(name).list.len().fill_null(0) * _PER_ITEM
            elif kind == pl.String:
                letters = pl.col(name).str.len_bytes().fill_null(0) * pl.col(name).ne_missing(pl.col(name).shift())
                cost += letters * (_PER_LETTER_OF_QUERY if name in ("cqp", "url") else _PER_LETTER)
            else:
                cost += _PER_REAL if kind.is_float() else _PER_ITEM
        costs.append(table.select("id", cost=cost))
    spent = pl.concat(costs).group_by("id").sum().sort("id").filter(pl.col("cost").cum_sum() > BUDGET)
    return max(spent["id"][0], 1) if len(spent) else words


def stories(changes: Changes, words: pl.DataFrame) -> pl.DataFrame:
    """Return each word's story, and the names of the periods on each side of its change and of its trend."""
    run, senses, told, sides = changes.run, described_senses(changes), [], []
    for row in words.iter_rows(named=True):
        told.append(tell(row, run, senses))
        of_trend = around(row["trend_at"], run) if is_trend_only(row) else ()
        stretches = [*(side(row, name) for name in SIDES), *of_trend]
        sides.append(
            [span(stretch, run) if all(stretch) else None for stretch in stretches] + [None] * (4 - len(stretches))
        )
    names = dict.fromkeys([*SIDES, "trend_before", "trend_after"], pl.String)
    return words.select("id", "^(before|after)_(from|to)$", "texts", "word_class").with_columns(
        *pl.DataFrame(sides, names, orient="row"),
        headline=pl.Series([story.headline for story in told], dtype=pl.String),
        evidence=pl.Series(["\n".join(story.evidence) for story in told], dtype=pl.String),
        cautions=pl.Series([" ".join(story.cautions) for story in told], dtype=pl.String),
    )
