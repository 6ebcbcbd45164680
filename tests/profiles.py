"""Synthetic counts in the format of the paper's scripts."""

import json
from collections import Counter
from itertools import product

import numpy as np

BUNDLES = [
    *(f"Case={case}|Number={number}" for case, number in product(["Nom", "Acc", "Gen"], ["Sing", "Plur"])),
    *("Mood=Ind|Number=Sing", "Mood=Sub", "_"),
]
RELATIONS = ["nsubj", "nsubj:pass", "obj", "obl", "nmod", "root"]


def random_profiles(seed, words=30, periods=2):
    """Morphology and syntax by period. The first period lacks the last word."""
    random = np.random.default_rng(seed)
    sizes = random.integers(30, 400, (periods, words))
    sizes[0, -1] = 0

    def profile(values, size):
        return dict(Counter(random.choice(values, size, p=random.dirichlet(np.full(len(values), 0.7))).tolist()))

    return [
        [{f"w{word:02}": profile(values, size) for word, size in enumerate(period)} for period in sizes]
        for values in (BUNDLES, RELATIONS)
    ]


def write_profiles(folder, morph, synt=()):
    folder.mkdir(parents=True, exist_ok=True)
    for kind, periods in {"morph": morph, "synt": synt}.items():
        for number, profiles in enumerate(periods, 1):
            (folder / f"corpus{number}_{kind}.json").write_text(json.dumps(profiles), encoding="utf-8")
    return folder


def write_gold(path, values):
    path.write_text("".join(f"{word}\t{value}\n" for word, value in values.items()), encoding="utf-8")
    return str(path)
