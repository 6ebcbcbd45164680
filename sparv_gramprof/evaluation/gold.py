"""Reading gold labels."""

import math
import re
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

import numpy as np

from sparv_gramprof.config.groups.evaluation import GoldOptions
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.core.wordlists import Row, read_rows
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.lexicon.rules import Target, parse_target

Task = Literal["graded", "binary"]
Pair = tuple[str, str]
_BETWEEN = r"\s*(?:->|→|–|-|\.\.|[_,:/]|\s(?:to|vs\.?|and)\s|\s)\s*"
_WORD = r"(target[ _]?)?(word|lemma|lexeme|target|term|item)s?"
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
    for where, cells in _rows(file, task, columns):
        if "" in cells:
            raise InputError(
                f"{where}: '{cells[0]}' has an empty cell where a number may be missing.",
                hint="Fill it in, remove the line, or put just one tab between cells. A header such as "
                "`word<TAB>gold` says which column holds the numbers.",
            )
        values = [_number(cell) for cell in cells[1:][-columns:]]
        too_many = len(cells) > columns + 1 and _number(cells[1]) is not None
        if too_many or len(values) < columns or None in values:
            raise InputError(
                f"{where}: expected a word and {'a number' if columns == 1 else f'{columns} numbers'}, found "
                f"{' | '.join(cells)!r}.",
                hint="Write lines like `stab_nn<TAB>0.4`. A header starts with `word` or `lemma`. A file with a column "
                f"per pair of periods is named once for each pair under gold.{task}.",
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


def _rows(file: str, task: Task, columns: int) -> list[Row]:
    """Return the lines below any header. One that names the values, such as `change_graded`, picks their column."""
    values = [f".*{task}.*", "gold|score|label|value|change|changed"] if columns == 1 else []
    rows = read_rows(file, *([_WORD, *pos, value] for value in values for pos in (["u?pos"], [])), gaps=True)
    rows = [Row(where, cells if cells[1:] else cells[0].rsplit(maxsplit=columns)) for where, cells in rows]
    first = next((place for place, row in enumerate(rows) if _number(row.cells[-1]) is not None), len(rows))
    header = max((place for place in range(first) if re.fullmatch(_WORD, rows[place].cells[0], re.I)), default=-1)
    rows = rows[header + 1 :]
    if any(len(cells) == columns + 2 and cells[1] and _number(cells[1]) is None for _, cells in rows):
        # The second column is for parts of speech, and may be empty.
        rows = [Row(where, [cell for place, cell in enumerate(cells) if cell or place != 1]) for where, cells in rows]
    return rows


def _number(cell: str) -> float | None:
    try:
        value = float(_FLAGS.get(cell.lower(), cell.replace(",", ".").replace("−", "-")))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
