"""`scores.xlsx`: the results as typed cells."""

import re
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import polars as pl
from xlsxwriter import Workbook

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.summary import summarise
from sparv_gramprof.writers.shortlist import shortlist

_FURTHER = (
    "groups",
    "replacements",
    "variables",
    "variable_periods",
    "word_curves",
    "changepoints",
    "reforms",
    "examples",
    "periods",
    "evaluation",
    "importance",
    "experiments",
)
_FURTHER_ROWS = 5000
# Each cell costs time, so the columns that only a script would read stay in the tables.
_OMITTED = r"^((count|total)_(before|after)|own_(p|category)|(first|last)_seen|top_text|word_class|file|position)$"
_OMITTED_SIDES = r"^((before|after)_(from|to)|trend_(p|before|after)|group_share_.*)$"
_PERCENT = r"share|coverage|^shift_"


def write_workbook(changes: Changes, path: Path, most: int) -> None:
    """Write the workbook, with at most `most` words."""
    scores = shortlist(changes["scores"], most).sort("rank").drop("rank")
    sheets = {"scores": scores}
    sheets |= {
        name: table.head(_FURTHER_ROWS) for name in _FURTHER if len(table := changes.tables.get(name, scores[:0]))
    }
    summary = summarise(changes)
    about = [f"{summary.title}: {summary.headline}.", *summary.found, *summary.trust, *changes.notes]
    about += [
        f"The sheet {name} holds {len(table):,} of {len(changes[name]):,} rows. All are in {name}.tsv."
        for name, table in sheets.items()
        if len(table) < len(changes[name])
    ]
    about.append("The tables beside this workbook have further columns.")
    sheets["about"] = pl.DataFrame({"about": [*about, changes.run["signature"]]})
    path.write_bytes(workbook_of({name: table.drop(_OMITTED, _OMITTED_SIDES) for name, table in sheets.items()}))


def workbook_of(sheets: dict[str, pl.DataFrame]) -> bytes:
    """Return a workbook with a sheet for each table."""
    buffer = BytesIO()
    with Workbook(buffer, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        # A fixed date, so that the same results give the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        for name, table in sheets.items():
            _add_sheet(book, name, table)
    return buffer.getvalue()


def _add_sheet(book: Workbook, name: str, table: pl.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    header = book.add_format({"bold": True, "bg_color": "#E8EEF4", "bottom": 1})
    for number, column in enumerate(table):
        # Unlike `write`, these never take text for a formula, a link or a number.
        write, width = sheet.write_number, 8
        style: dict[str, str | bool] = {"num_format": _number_format(column)}
        if column.dtype == pl.String:
            write, style = sheet.write_string, {"num_format": "@", "align": "right" if column.name == "left" else ""}
            width = min(int(column.str.len_chars().quantile(0.98) or 0), 60)
            if name == "about":
                style, width = {"text_wrap": True}, 120
        elif column.dtype == pl.Boolean:
            write = sheet.write_boolean
        sheet.set_column(number, number, max(width, len(column.name) + 2) + 2, book.add_format(style))
        sheet.write_string(0, number, column.name, header)
        for row, value in zip(
            (column.is_not_null().arg_true() + 1).to_list(), column.drop_nulls().to_list(), strict=True
        ):
            write(row, number, value)
    sheet.freeze_panes(1, int("lemma" in table.columns))
    if table.width > 1:
        sheet.autofilter(0, 0, len(table), table.width - 1)


def _number_format(column: pl.Series) -> str:
    if column.dtype.is_integer():
        return "#,##0"
    if re.search(_PERCENT, column.name):
        return "0.0%"
    return "0.000" if column.name.endswith("score") else "General"
