"""How many false findings a synthetic spelling reform causes, and how many planted changes are found beside it."""

import argparse
import dataclasses
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.calibration import scores_of
from benchmarks.harness import data_folder, print_table
from benchmarks.planting import choose_plants, count_planted
from sparv_gramprof import Counts, Options, count
from sparv_gramprof.model.tokens import Batch, Source

OLD_SPELLINGS = {"á": "aa", "ð": "dh", "kk": "ck", "y": "ij"}
"""What the texts before the reform write for some Icelandic letters."""
_PERIODS, _REFORM, _PLANTS = 6, 2.5, 100
_WRONG = {"feats": 0.3, "deprel": 0.3, "pos": 0.05}
_WORD = ["lemma", "pos"]


def in_old_spelling(words: pl.Expr) -> pl.Expr:
    """Undo the synthetic reform."""
    return words.str.replace_many(OLD_SPELLINGS)


def misread(source: Source, old_share: float, seed: list[int]) -> Iterator[Batch]:
    """Write a share of a source's tokens in the old spelling, and tag those as a tagger that does not know it would.

    Half of the old forms become their own lemma, and the others get the lemma in the old spelling. Some of their
    tokens get the features, the relation or the part of speech of a token drawn at random.
    """
    random = np.random.default_rng(seed)
    for batch in source.read():
        size, old_form = len(batch.tokens), in_old_spelling(pl.col("form"))
        is_old = pl.Series(random.random(size) < old_share) & (old_form != pl.col("form"))
        is_unknown = pl.col("form").str.len_chars() % 2 == 0
        old_lemma = pl.when(is_unknown).then(old_form.str.to_lowercase()).otherwise(in_old_spelling(pl.col("lemma")))
        columns = {"form": (is_old, old_form), "lemma": (is_old, old_lemma)}
        for name, share in _WRONG.items():
            columns[name] = (
                is_old & pl.Series(random.random(size) < share),
                pl.col(name).gather(random.permutation(size)),
            )
        changed = {name: pl.when(hit).then(wrong).otherwise(name) for name, (hit, wrong) in columns.items()}
        yield dataclasses.replace(batch, tokens=batch.tokens.with_columns(**changed))


def trial(folder: Path, counts: Counts, seed: int) -> pl.DataFrame:
    """Deal the texts to periods at random, plant a reform and real shifts, and count the findings of each kind."""
    random = np.random.default_rng(seed)
    period = random.permutation(len(counts.texts)) * _PERIODS // len(counts.texts)
    old_share = 1 / (1 + np.exp(2.5 * (period - _REFORM)))
    old_shares = {
        "one spelling in each text": 1.0 * (random.random(len(period)) < old_share),
        "mixed in texts": old_share,
    }
    plants, options = choose_plants(counts, period, _PLANTS, random, texts=10), Options.of({})
    files = counts.texts["source"].to_list()

    def reformed(old_share: np.ndarray, source: Source) -> Source:
        number = files.index(source.name)
        return dataclasses.replace(source, read=partial(misread, source, old_share[number], [seed, number, 1]))

    rows = []
    for reform in ("none", *old_shares):
        then = partial(reformed, old_shares[reform]) if reform in old_shares else None
        with tempfile.TemporaryDirectory() as cache:
            planted = count_planted(folder, counts, period, plants, options, Path(cache), seed, then)
            for spelling in (False, True):
                scores = scores_of(planted, period_attribute="slice", unit="text", spelling=spelling)
                rows.append({"reform": reform, "spelling": spelling} | _tally(scores, plants))
    return pl.DataFrame(rows)


def _tally(scores: pl.DataFrame, plants: pl.DataFrame) -> dict[str, int]:
    """Count the real findings, those among them in words that the reform touches, and the false ones."""
    found = scores.filter(pl.col("status").is_in(["changed", "new", "lost"]))
    real = found.filter(status="changed").join(plants, on=_WORD, how="semi")
    respelled = real.filter(in_old_spelling(pl.col("lemma")) != pl.col("lemma"))
    return {"planted": len(plants), "real": len(real), "respelled": len(respelled), "false": len(found) - len(real)}


def main() -> None:
    """Print the table in docs/spelling.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    folder = data_folder() / "icepahc"
    counts = count(folder)
    trials = pl.concat(trial(folder, counts, seed) for seed in range(runs))
    rows = trials.group_by("reform", "spelling", maintain_order=True).sum().cast({"spelling": pl.String}).rows()
    print_table(["Reform", "`spelling`", "Planted", "Found", "Found in respelled words", "False findings"], rows)


if __name__ == "__main__":
    main()
