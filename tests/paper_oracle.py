"""The paper's method, word by word with SciPy and ruptures. It shares no code with the package."""

from collections import Counter, defaultdict

import numpy as np
import ruptures
from scipy.spatial.distance import cosine, jensenshannon


def vectors(bundles, morphology):
    """A word's morphology as named vectors."""
    found = defaultdict(Counter)
    for bundle, count in bundles.items():
        for feature in [bundle] if morphology == "bundles" else bundle.split("|"):
            if morphology != "categories":
                found["all"][feature] += count
            elif feature != "_":
                found[feature.split("=")[0]][feature] += count
    return found


def vector_distance(before, after, distance, percent):
    pooled = Counter(before) + Counter(after)
    kept = [value for value, count in pooled.items() if 100 * count > percent * pooled.total()]
    sides = [[float(side.get(value, 0)) for value in kept] for side in (before, after)]
    if not all(map(any, sides)):
        return 0.0
    return float(np.nan_to_num({"cosine": cosine, "jsd": jensenshannon}[distance](*sides)))


def ranking_labels(scores, labels):
    ranking = sorted(scores, key=lambda word: -scores[word])
    if labels == "top":
        return set(ranking[: int(0.43 * len(ranking))])
    search = ruptures.Dynp(model="rbf", jump=1).fit(np.array([scores[word] for word in ranking]))
    return set(ranking[: search.predict(n_bkps=1)[0] + 1])


def paper(
    morph,
    synt,
    morphology="categories",
    filter=5,
    distance="cosine",
    combine="max",
    combine_categories="max",
    labels="change_point",
):
    """Each word's score, and the words that changed. `morph` and `synt` hold the profiles of two periods."""
    by_morphology, by_syntax = {}, {}
    for word in sorted(morph[0]):
        before, after = (vectors(period[word], morphology) for period in morph)
        each = [vector_distance(before[name], after[name], distance, filter) for name in {*before, *after}]
        by_morphology[word] = {"max": max, "mean": np.mean}[combine_categories](each or [0.0])
        by_syntax[word] = vector_distance(synt[0][word], synt[1][word], distance, filter)
    merge = {"morphology": lambda m, s: m, "syntax": lambda m, s: s, "max": max, "average": lambda m, s: (m + s) / 2}
    scores = {word: merge[combine](by_morphology[word], by_syntax[word]) for word in by_syntax}
    if combine == "average":
        return scores, ranking_labels(by_morphology, labels) & ranking_labels(by_syntax, labels)
    return scores, ranking_labels(scores, labels)
