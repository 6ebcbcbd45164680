"""The tables that variables add to the results."""

import polars as pl

NO_VARIANT, SEVERAL, OTHER_GROUPS = "(none)", "(several)", "(other)"
"""What stands for the variant of a match that fits none or several, and for the groups too small to be told apart."""
FITS_NONE, FITS_SEVERAL = -1, -2

TALLY = pl.Schema({"text": pl.UInt32, "block": pl.UInt8, "variant": pl.Int32, "group": pl.String, "count": pl.Int64})
"""A variable's matches, counted. `text` is the text's `number`. `variant` is the variant's place in the config, or one
of the two above. `group` is null unless `by` names a property of the match."""

_TEXT, _COUNT, _REAL = pl.String(), pl.Int64(), pl.Float64()
_SERIES: dict[str, pl.DataType] = {"variable": _TEXT, "variant": _TEXT, "group": _TEXT}
_WORD_SERIES: dict[str, pl.DataType] = dict.fromkeys(["lemma", "pos", "category", "value", "group"], _TEXT)
_COUNTS: dict[str, pl.DataType] = {"count": _COUNT, "total": _COUNT}
_CURVE: dict[str, pl.DataType] = (
    _COUNTS
    | dict.fromkeys(["p", "midpoint", "midpoint_low", "midpoint_high", "rate", "rate_low", "rate_high"], _REAL)
    | {"fit": _TEXT, "fit_p": _REAL, "midpoint_in_data": pl.Boolean(), "texts": _COUNT}
    | dict.fromkeys(["first_year", "last_year", "first_share", "last_share"], _REAL)
    | dict.fromkeys(["lead", "lead_low", "lead_high", "lead_p", "rate_p"], _REAL)
)
_PLACE: dict[str, pl.DataType] = {"file": _TEXT, "text": _TEXT, "year": _REAL, "period": _TEXT, "unit": _COUNT}
_QUOTE: dict[str, pl.DataType] = {"sentence_id": _TEXT, "position": _COUNT, "left": _TEXT, "match": _TEXT}
_QUOTE |= {"right": _TEXT, "cut": _TEXT}

VARIABLE_SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "variables": _SERIES | _CURVE,
    "variable_periods": _SERIES | {"period": _TEXT} | _COUNTS | {"share": _REAL},
    "variable_texts": _SERIES | _PLACE | _COUNTS,
    "variable_curves": _SERIES | dict.fromkeys(["year", "share", "low", "high"], _REAL),
    "variable_examples": _SERIES | _PLACE | _QUOTE,
    "variable_matches": _SERIES | _PLACE | _QUOTE,
    "variable_queries": {"variable": _TEXT, "variant": _TEXT, "cqp": _TEXT, "url": _TEXT},
    "word_curves": _WORD_SERIES | _CURVE,
    "word_curve_periods": _WORD_SERIES | {"period": _TEXT} | _COUNTS | {"share": _REAL},
}
"""`variable_matches` has further columns, for the attributes of the texts and of the tokens that a query names."""


def conformed(name: str, frames: list[pl.DataFrame]) -> pl.DataFrame:
    """Return some frames as one of the tables, with undefined numbers null and the others rounded."""
    schema = VARIABLE_SCHEMAS[name]
    table = pl.concat([pl.DataFrame(schema=schema), *frames], how="diagonal_relaxed").cast(pl.Schema(schema))
    reals = (column for column, kind in schema.items() if kind == _REAL)
    table = table.with_columns(pl.col(column).fill_nan(None).round_sig_figs(6) for column in reals)
    return table if name == "variable_matches" else table.select(*schema)
