"""The results of a run, as tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from sparv_gramprof.model.variables import VARIABLE_SCHEMAS

_TEXT, _COUNT, _REAL, _FLAG = pl.String(), pl.Int64(), pl.Float64(), pl.Boolean()
_WORD = {"lemma": _TEXT, "pos": _TEXT}
_FINDING = {
    "status": _TEXT,
    "score": _REAL,
    "p": _REAL,
    "q": _REAL,
    "tokens": _COUNT,
    "texts": _COUNT,
    "category": _TEXT,
    "value": _TEXT,
    "share_before": _REAL,
    "share_after": _REAL,
    "change_at": _TEXT,
    "before": _TEXT,
    "after": _TEXT,
    "count_before": _COUNT,
    "total_before": _COUNT,
    "count_after": _COUNT,
    "total_after": _COUNT,
    "shift_low": _REAL,
    "shift_high": _REAL,
    "top_text_share": _REAL,
    "top_text": _TEXT,
    "origin": _TEXT,
    "class_shift": _REAL,
    "own_score": _REAL,
    "own_p": _REAL,
    "own_q": _REAL,
    "own_category": _TEXT,
    "annotation_jump": _FLAG,
    "reason": _TEXT,
    "apparent_status": _TEXT,
}
_SIDES = dict.fromkeys(["before_from", "before_to", "after_from", "after_to"], _TEXT)
_DATE_INTERVAL = {"change_at_low": _TEXT, "change_at_high": _TEXT}
_TREND = {"trend": _TEXT, "trend_ratio": _REAL, "trend_p": _REAL, "trend_q": _REAL}
_TREND |= dict.fromkeys(["trend_at", "trend_before", "trend_after", "trend_reason"], _TEXT)
_TREND |= {"per_million_before": _REAL, "per_million_after": _REAL, "replaced_by": _TEXT, "replaces": _TEXT}
_GROUP = {"group": _COUNT, "group_share_before": _REAL, "group_share_after": _REAL}
_SENTENCE: dict[str, pl.DataType] = dict.fromkeys(["side", "period", "category", "value", "file", "text"], _TEXT)
_SENTENCE |= {"sentence_id": _TEXT, "position": _COUNT, "left": _TEXT, "word": _TEXT, "right": _TEXT, "cut": _TEXT}
_SENTENCE |= {"partner": _TEXT, "partner_offset": _COUNT}
_SHARE = {"period": _TEXT, "category": _TEXT, "value": _TEXT, "count": _COUNT, "share": _REAL}

SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "scores": _WORD
    | _FINDING
    | {"first_seen": _TEXT, "last_seen": _TEXT, "word_class": _TEXT, "target": _TEXT}
    | _SIDES
    | _DATE_INTERVAL
    | _TREND
    | _GROUP
    | {"verdict": _TEXT, "note": _TEXT},
    "categories": _WORD
    | {"category": _TEXT, "score": _REAL, "family": _TEXT, "own_score": _REAL, "z": _REAL, "weight": _REAL},
    "contributions": _WORD | {"family": _TEXT, "score": _REAL},
    "word_picture": _WORD
    | {"slot": _TEXT, "filler": _TEXT, "count_before": _COUNT, "count_after": _COUNT}
    | {"share_before": _REAL, "share_after": _REAL, "trend": _TEXT, "total_before": _COUNT, "total_after": _COUNT},
    "changepoints": _WORD
    | {"change_at": _TEXT, "category": _TEXT, "value": _TEXT, "share_before": _REAL, "share_after": _REAL}
    | {"main": _FLAG}
    | _DATE_INTERVAL,
    "pairs": _WORD | _FINDING | _SIDES | _DATE_INTERVAL,
    "groups": {"group": _COUNT, "size": _COUNT, "description": _TEXT, "words": _TEXT}
    | dict.fromkeys(["word_class", "category", "value", "change_at", "before", "after"], _TEXT)
    | {"share_before": _REAL, "share_after": _REAL}
    | _SIDES,
    "replacements": _WORD
    | {"replaced_by": _TEXT, "replaced_by_pos": _TEXT, "distance": _REAL, "correlation": _REAL, "q": _REAL},
    "profiles": _WORD | _SHARE | {"low": _REAL, "high": _REAL},
    "word_classes": {"pos": _TEXT} | _SHARE,
    "frequencies": _WORD | {"period": _TEXT, "count": _COUNT, "per_million": _REAL, "texts": _COUNT},
    "forms": _WORD | {"period": _TEXT, "form": _TEXT, "count": _COUNT},
    "all_forms": _WORD | {"form": _TEXT, "count": _COUNT},
    "periods": {"period": _TEXT, "texts": _COUNT, "tokens": _COUNT, "units": _COUNT}
    | {"lemma_coverage": _REAL, "feature_coverage": _REAL, "parse_coverage": _REAL},
    "coverage": {"period": _TEXT, "category": _TEXT, "share": _REAL, "jump": _FLAG},
    "values": _WORD
    | {"category": _TEXT, "value": _TEXT, "count_before": _COUNT, "count_after": _COUNT}
    | {"share_before": _REAL, "share_after": _REAL},
    "examples": _WORD | _SENTENCE,
    "value_examples": _WORD | _SENTENCE,
    "spellings": {"old": _TEXT, "new": _TEXT, "rule": _TEXT, "tokens": _COUNT},
    "respelled": _WORD
    | {"old": _TEXT, "new": _TEXT, "rule": _TEXT, "tokens": _COUNT, "mended": _COUNT}
    | {"tagged_lemma": _TEXT, "tagged_pos": _TEXT},
    "reforms": {"change": _TEXT, "kind": _TEXT, "change_at": _TEXT, "share_before": _REAL, "share_after": _REAL}
    | {"words": _COUNT, "forms": _COUNT, "tokens": _COUNT, "examples": _TEXT},
    "reform_curves": {"change": _TEXT, "period": _TEXT, "share": _REAL, "texts": _COUNT},
    "left_out": {"file": _TEXT, "text": _TEXT, "tokens": _COUNT, "reason": _TEXT},
    "copies": {"file": _TEXT, "text": _TEXT, "original_file": _TEXT, "original_text": _TEXT},
}
"""The columns of each table, which is exported as `<name>.tsv`."""

_SENSE = _WORD | {"sense": _COUNT}
SENSE_SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "senses": _SENSE
    | {"period": _TEXT, "count": _COUNT, "total": _COUNT, "share": _REAL, "texts": _COUNT}
    | {"trend": _TEXT, "change_at": _TEXT, "share_before": _REAL, "share_after": _REAL, "p": _REAL, "q": _REAL}
    | {"collocates": _TEXT, "fillers": _TEXT, "grammar": _TEXT, "example": _TEXT},
    "sense_traits": _SENSE
    | {"kind": _TEXT, "category": _TEXT, "value": _TEXT, "count": _COUNT, "share": _REAL, "share_in_others": _REAL}
    | {"g2": _REAL},
    "sense_examples": _SENSE
    | {"period": _TEXT, "file": _TEXT, "text": _TEXT, "sentence_id": _TEXT, "position": _COUNT}
    | {"left": _TEXT, "word": _TEXT, "right": _TEXT, "cut": _TEXT},
}
"""The tables that `method: contextual` adds."""
SCHEMAS |= SENSE_SCHEMAS

_ESTIMATE = {"experiment": _TEXT, "metric": _TEXT, "value": _REAL, "low": _REAL, "high": _REAL, "n": _COUNT}
EVALUATION_SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "evaluation": _ESTIMATE | {"periods": _TEXT, "unscored": _COUNT, "gold": _TEXT},
    "importance": {"experiment": _TEXT, "category": _TEXT, "spearman": _REAL, "p": _REAL, "weight": _REAL}
    | {"periods": _TEXT},
    "regression": _ESTIMATE | {"periods": _TEXT, "tested_on": _TEXT},
    "unscored": {"experiment": _TEXT, "word": _TEXT, "reason": _TEXT, "counted": _FLAG}
    | {"periods": _TEXT, "gold": _TEXT},
}
"""The tables that a run with gold labels adds."""
QUERIES: dict[str, pl.DataType] = _WORD | {"side": _TEXT, "cqp": _TEXT, "url": _TEXT, "hits": _COUNT}
"""The columns of `queries`, which a run in Sparv adds."""
VALUE_QUERIES: dict[str, pl.DataType] = _WORD | {"category": _TEXT, "value": _TEXT} | QUERIES
"""The columns of `value_queries`, which has the queries for the rows of `values`."""
QUERY_SCHEMAS = {"queries": QUERIES, "value_queries": VALUE_QUERIES}

DIGITS = 6
SIDES = ("before", "after")
COMMON_VALUES, LEAST_CARRIED = 6, 0.05
"""How many values of a category are shown to people, and the share of a word's tokens that the category needs."""

APPARENT_STATUS = pl.coalesce("apparent_status", "status")
"""What the tests say of a word, whether or not it is an artefact."""
IS_NOTABLE = (
    pl.col("status").is_in(["changed", "artefact"])
    | (pl.col("status").is_in(["new", "lost"]) & (pl.col("tokens") >= 5))
    | pl.col("target").is_not_null()
)
"""The rows of `scores` that get sentences and queries. The paper's labels make every hapax new or lost."""
NOT_VOCABULARY = ("PUNCT", "SYM", "X", "NUM", "PROPN")
"""The word classes whose trends are mostly those of typography, of a tagger's failures or of subject matter."""
WITHOUT_FINDING = ("no_evidence", "not_examined", "too_rare")
IS_TREND_ONLY = pl.col("trend").is_not_null() & pl.col("status").is_in(WITHOUT_FINDING).fill_null(False)
"""The rows whose only finding is a trend in frequency, so that their story and their sentences are about that."""


class Remark(str):
    """A note that asks nothing of the user, so that a run does not show it as a warning."""


@dataclass(frozen=True)
class Changes:
    """What was found.

    Attributes:
        tables: The tables of `SCHEMAS`, and those of an evaluation. `changes["scores"]` gives one.
        notes: Plain sentences on what limits the results.
        run: What `run.json` holds: versions, settings, inputs and the unit of resampling.
        origin: Where `lines` finds the tokens: the index of the run, or the folder that the results were loaded from.
    """

    tables: Mapping[str, pl.DataFrame]
    notes: list[str] = field(default_factory=list)
    run: dict[str, Any] = field(default_factory=dict)
    origin: object = field(default=None, repr=False, compare=False)

    def __getitem__(self, name: str) -> pl.DataFrame:
        return (
            self.tables[name]
            if name in self.tables
            else pl.DataFrame(schema=(SCHEMAS | VARIABLE_SCHEMAS | QUERY_SCHEMAS)[name])
        )


def conform(name: str, frame: pl.DataFrame, exact: bool = False) -> pl.DataFrame:
    """Give a frame the columns of a table. Missing ones are null, as are numbers that are undefined.

    With `exact`, `score` is not rounded. The paper's rank correlations depend on the last digits of its distances.
    """
    columns = []
    for column, kind in SCHEMAS[name].items():
        values = (pl.col(column) if column in frame.columns else pl.repeat(None, pl.len())).cast(kind)
        if exact and column == "score":
            values = values.fill_nan(None)
        elif kind == _REAL:
            is_chance = column.rpartition("_")[2] in ("p", "q")
            values = (values.round_sig_figs(4) if is_chance else values.round(DIGITS)).fill_nan(None)
        columns.append(values.alias(column))
    return frame.select(columns)
