"""What `gramprof show` prints about a variable."""

from collections.abc import Iterator

import polars as pl
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from sparv_gramprof.cli.terminal import BAR, plain, quotation, unwrapped
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.periods import Run, heading
from sparv_gramprof.writers.prose.variable_story import VariableStory, amount, interval, tell_variable


def variable_parts(changes: Changes, name: str) -> Iterator[RenderableType]:
    """Yield the story, the curves, the counts by period, the sentences and the queries."""
    story, *_ = tell_variable(changes, name)
    yield plain(name, "bold") + plain("  variable")
    yield plain(story.headline, "bold")
    for sentences, style in ((story.evidence, ""), (story.cautions, "yellow")):
        if sentences:
            yield plain(" ".join(sentences), style)
    rows = changes["variables"].filter(variable=name)
    yield curve_table(rows.filter(pl.col("group").is_null() | (pl.col("variant") == story.variant)), "variant")
    yield _periods(changes["variable_periods"].filter(pl.col("group").is_null(), variable=name), story, changes.run)
    for (variant,), lines in (
        changes["variable_examples"].filter(variable=name).group_by("variant", maintain_order=True)
    ):
        quotes = (quotation(line, "match") for line in lines.to_dicts())
        yield Text("\n").join([plain(f"{variant}:", "bold"), *quotes])
    for query in changes["variable_queries"].filter(variable=name).to_dicts():
        yield unwrapped(f"Query ({query['variant']}): {query['cqp']} {query['url'] or ''}")


def curve_table(rows: pl.DataFrame, column: str) -> Table:
    """Return a row for each curve, which is named by a `column` and its group."""
    table = Table(column, "group", box=None, header_style="dim", pad_edge=False)
    for name in ("count", "of", "p", "midpoint", "rate", "fit"):
        table.add_column(name, justify="right")
    for row in rows.to_dicts():
        counts = ("" if row[name] is None else f"{row[name]:,}" for name in ("count", "total"))
        p = "" if row["p"] is None else f"{row['p']:.2g}"
        names = (plain(row[name] or "") for name in (column, "group"))
        table.add_row(*names, *counts, p, interval(row, "midpoint"), interval(row, "rate"), row["fit"])
    return table


def _periods(rows: pl.DataFrame, story: VariableStory, run: Run) -> Table:
    """Return each variant's count in each period, and a bar for the variant of the story."""
    table = Table("period", box=None, header_style="dim", pad_edge=False)
    for name in (*rows["variant"].unique(maintain_order=True), story.variant):
        table.add_column(plain(name), justify="right")
    told = rows.filter(variant=story.variant)
    highest = (max(told["share"].drop_nulls(), default=0) or 1) if story.is_frequency else 1
    for period, share in told.select("period", "share").rows():
        counts = (f"{count:,}" for count in rows.filter(period=period)["count"])
        bar = plain("█" * round(BAR * (share or 0) / highest), "cyan")
        table.add_row(
            plain(heading(period, run)), *counts, "" if share is None else amount(share, story.is_frequency), bar
        )
    return table
