"""What each feature family costs: a cold `sparv run` on a whole vocabulary."""

import argparse
from collections.abc import Iterator
from typing import Any

from benchmarks.calibration import CORPORA
from benchmarks.harness import Bench, bench, data_folder, print_table
from sparv_gramprof.config.groups.families import DEFAULT_FAMILIES

SETTINGS: dict[str, dict[str, Any]] = {
    "The default": {},
    "Without `dependent`": {"families": ["morphology", "syntax"]},
    **{
        f"With `{family}`": {"families": [*DEFAULT_FAMILIES, family]}
        for family in ("form", "crossed", "construction", "function", "filler")
    },
    "`method: semantic`": {"method": "semantic"},
}


def _rows(place: Bench, name: str) -> Iterator[list[Any]]:
    pattern, periods, _ = CORPORA[name]
    default = None
    for label, settings in SETTINGS.items():
        timing = place.sparv(
            place.corpus(name, data_folder() / name, path_pattern=pattern, periods=periods, **settings)
        )
        default = default or timing
        yield [label, timing.seconds, timing.cpu, f"{timing.cpu / default.cpu:.2f}", f"{timing.megabytes:,.0f}"]


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", choices=CORPORA, default="icepahc")
    name = parser.parse_args().corpus
    with bench() as place:
        print_table(["Families", "Seconds", "CPU seconds", "CPU, relative", "Peak MB"], _rows(place, name))


if __name__ == "__main__":
    main()
