"""A small synthetic corpus in which *inte* replaces *icke*, with letters 30 years ahead of laws."""

from collections import Counter

import numpy as np
from scipy.special import expit

from tests.corpus import sentence

MIDPOINTS, RATE = {"letter": 1855, "law": 1885}, 5
SETTINGS = {"periods": "20 years", "unit": "text", "max_permutations": 2000}
NEGATION = {"variants": {"new": "inte", "old": ["icke", "ej"]}}


def write_planted(folder, genres=tuple(MIDPOINTS)):
    """Write the texts, and return how often each (genre, year, form, verb) was written."""
    folder.mkdir(parents=True, exist_ok=True)
    written = Counter()
    for genre in genres:
        for year in range(1800, 1940, 7):
            random, lines = np.random.default_rng([year, MIDPOINTS[genre]]), [f"# date = {year}\n# genre = {genre}\n"]
            for is_new in random.random(40) < expit(RATE * (year - MIDPOINTS[genre]) / 100):
                form = "inte" if is_new else str(random.choice(["icke", "Icke", "ej"]))
                verb, number = str(random.choice(["se", "gå"])), "Sing" if is_new else "Plur"
                words = [f"{verb}r|{verb}|VERB|Number={number}|0|root", f"{form}|{form.lower()}|PART|_|1|advmod"]
                lines.append(sentence(*words, f"w{random.integers(10**6)}"))
                written[genre, year, form.lower(), verb] += 1
            (folder / f"{genre}-{year}.conllu").write_text("".join(lines), encoding="utf-8")
    return written
