"""Reading gold labels."""

import math
import re
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

import numpy as np

from sparv_gramprof.arrays import Floats
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.lexicon import Target, parse_target
from sparv_gramprof.options.evaluation import GoldOptions
from sparv_gramprof.wordlists import Row, read_rows

Task = Literal["graded", "binary"]
Pair = tuple[str, str]
_BETWEEN = r"\s*(?:->|→|–|-|\.\.|[_,:/]|\s(?:to|vs\.?|and)\s|\s)\s*"
_FLAGS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}


@dataclass(frozen=True, eq=False)
class Gold:
    """One set of labels.

    Attributes:
        task: Degrees of change, or 1 and 0.
        file: Where they come from.
        pair: The two periods that they are about, or None for the run as a whole.
        words: The words.
        values: Their labels. Higher means more change.
    """

    task: Task
    file: str
    pair: Pair | None
    words: list[Target]
    values: Floats


def read_gold(options: GoldOptions, periods: list[str]) -> list[Gold]:
    """Read all gold files. Pairs of periods that name the same file take its columns of values in turn."""
    golds = []
    settings: dict[Task, Any] = {"graded": options.graded, "binary": options.binary}
    for task, setting in settings.items():
        pairs: dict[str, list[Pair | None]] = {setting: [None]} if isinstance(setting, str) else {}
        for key, file in setting.items() if isinstance(setting, dict) else ():
            pair = _pair(str(key), periods, task)
            if any(pair in others for others in pairs.values()):
                raise ConfigError(f"sparv_gramprof.gold.{task} names '{key}' twice.", hint="Give each pair one file.")
            pairs.setdefault(str(file), []).append(pair)
        for file, wanted in pairs.items():
            labels = _labels(file, task, len(wanted))
            values = np.array(list(labels.values())).T * (-1 if options.reversed and task == "graded" else 1)
            golds += [Gold(task, file, pair, list(labels), column) for pair, column in zip(wanted, values, strict=True)]
    return golds


def _pair(key: str, periods: list[str], task: Task) -> Pair:
    for first, second in permutations([period for period in periods if period in key], 2):
        if re.fullmatch(re.escape(first) + _BETWEEN + re.escape(second), key.strip()):
            return (first, second) if periods.index(first) < periods.index(second) else (second, first)
    raise ConfigError(
        f"sparv_gramprof.gold.{task}: '{key}' is not a pair of periods.",
        hint=f"Write it like '{periods[0]} to {periods[1]}'. The periods are: {', '.join(periods[:30])}.",
    )


def _labels(file: str, task: Task, columns: int) -> dict[Target, list[float]]:
    labels: dict[Target, list[float]] = {}
    for where, cells in read_rows(file):
        cells = cells if len(cells) > 1 else cells[0].rsplit(maxsplit=columns)
        values = [_number(cell) for cell in cells[1:][-columns:]]
        if not labels and _is_heading(cells):
            continue
        too_many = len(cells) > columns + 1 and _number(cells[1]) is not None
        if too_many or len(values) < columns or None in values:
            raise InputError(
                f"{where}: expected a word and {'a number' if columns == 1 else f'{columns} numbers'}, found "
                f"{' | '.join(cells)!r}.",
                hint="Write lines like `stab_nn<TAB>0.4`. A file with a column per pair of periods is named once for "
                f"each pair under gold.{task}.",
            )
        numbers = [value for value in values if value is not None]
        if task == "binary" and not set(numbers) <= {0, 1}:
            raise InputError(
                f"{where}: expected 0 or 1, found {' | '.join(cells[-columns:])!r}.",
                hint="Degrees of change belong under gold.graded.",
            )
        word = parse_target(Row(where, cells[:-columns]))
        if labels.setdefault(word, numbers) != numbers:
            raise InputError(f"{where}: '{word.spelling}' already has another value.", hint="Give each word once.")
    if not labels:
        raise InputError(f"{file} has no line with a word and a number.", hint="Write lines like `stab_nn<TAB>0.4`.")
    return labels


def _is_heading(cells: list[str]) -> bool:
    """Tell a title or a header from a word whose value is mistyped or missing."""
    if len(cells) == 1:
        return cells[0].startswith("#")
    return all(
        _number(cell) is None and cell.lower() not in ("na", "nan", "n/a") and (cell[0].isalpha() or "-" in cell[1:])
        for cell in cells[1:]
    )


def _number(cell: str) -> float | None:
    try:
        value = float(_FLAGS.get(cell.lower(), cell.replace(",", ".").replace("−", "-")))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
