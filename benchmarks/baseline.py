"""A plain-Python stand-in for the authors' scripts: `python baseline.py TARGETS EARLY LATE`."""

import math
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

Profiles = dict[str, dict[str, Counter[str]]]


def profiles(path: str, targets: set[str]) -> Profiles:
    """Count the targets' features and relations, line by line."""
    found: Profiles = {target: defaultdict(Counter) for target in targets}
    with Path(path).open(encoding="utf-8") as lines:
        for line in lines:
            if line[0].isdigit() and (columns := line.split("\t"))[2] in found:
                for feature in f"{columns[5]}|deprel={columns[7]}".split("|"):
                    category, _, value = feature.partition("=")
                    found[columns[2]][category][value] += 1
    return found


def distance(before: Counter[str], after: Counter[str]) -> float:
    """Return the cosine distance over the values that have more than 5% of the tokens."""
    both = before + after
    pairs = [(before[value], after[value]) for value in both if both[value] > both.total() / 20]
    size = math.hypot(*(a for a, _ in pairs)) * math.hypot(*(b for _, b in pairs))
    return 1 - sum(a * b for a, b in pairs) / size if size else 0


if __name__ == "__main__":
    words = set(Path(sys.argv[1]).read_text(encoding="utf-8").split())
    with ProcessPoolExecutor(2) as pool:
        early, late = pool.map(profiles, sys.argv[2:4], [words, words])
    for word in sorted(words):
        print(word, max((distance(early[word][name], late[word][name]) for name in list(early[word])), default=0))
