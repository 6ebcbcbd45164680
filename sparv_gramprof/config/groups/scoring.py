"""Options that say how change is measured and judged, and the methods that set them together."""

from typing import Any, Literal

from sparv_gramprof.config.declare import group, option

METHODS: dict[str, dict[str, Any]] = {
    "calibrated": {},
    "paper": {
        "families": ("morphology", "syntax"),
        "copies": "keep",
        "pool_pos": True,
        "spelling": False,
        "min_count": 1,
        "distance": "cosine",
        "combine": "max",
        "labels": "change_point",
    },
    "semantic": {
        "families": ("function", "filler"),
        "filler_score": "overlap",
        "combine": "squares",
        "filter": 0,
        "margin": 0,
    },
    "contextual": {},
    "slots": {
        "families": ("filler",),
        "copies": "keep",
        "fillers": "all",
        "max_values": 1_000_000,
        "rare_values": "drop",
        "distance": "divergence",
        "filter": 0,
        "combine_categories": "high_mean",
        "labels": "change_point",
    },
}


@group
class ScoreOptions:
    """Scores and tests."""

    method: Literal["calibrated", "paper", "semantic", "contextual", "slots"] = option(
        "calibrated", "A named set of defaults for the other options, each of which can still be set alone."
    )
    distance: Literal["corrected", "cosine", "jsd", "divergence"] = option(
        "corrected",
        "How two profiles are compared: the Jensen-Shannon distance less what sampling alone gives, the cosine "
        "distance, the plain Jensen-Shannon distance, or the Jensen-Shannon divergence in bits.",
    )
    filter: float = option(
        5, "A score uses only the values with more than this percentage of a vector.", minimum=0, maximum=100
    )
    margin: float = option(
        2, "The corrected distance leaves out what sampling gives up to this many standard deviations.", minimum=0
    )
    combine: Literal["average", "max", "squares", "morphology", "syntax"] = option(
        "average",
        "A word's score is the average of its families' scores, their maximum, the sum of their squares, or the score "
        "of one of them.",
    )
    combine_categories: Literal["max", "mean", "high_mean"] = option(
        "max", "A family's score is the maximum of its categories, their mean, or the mean of those above 0.5."
    )
    filler_score: Literal["slots", "overlap"] = option(
        "slots", "Score fillers slot by slot like any category, or by the overlap of equal samples from all slots."
    )
    labels: Literal["test", "change_point", "top"] = option(
        "test", "Call a word changed by a permutation test, by a break in the ranking, or by a top share of it."
    )
    top_share: float = option(0.43, "The share of words that `labels: top` calls changed.", minimum=0, maximum=1)
    alpha: float = option(
        0.05, "The false discovery rate: a word is changed if q is at most this.", minimum=1e-6, maximum=0.5
    )
    min_texts: int = option(3, "Fewest texts (or units) that a test needs both before and after.", minimum=1)
    max_permutations: int = option(
        1_000_000, "Most permutations for one word. Most words need a few hundred.", minimum=99, maximum=100_000_000
    )
    rank_by: Literal["score", "own_score"] = option(
        "score", "Rank by all of a word's change, or by what remains beyond the drift of its word class."
    )
