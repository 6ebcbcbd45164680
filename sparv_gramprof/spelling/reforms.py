"""Each change of spelling or of ending as one finding, with its curve and its date."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.spelling.learning import DATED_Z, decline
from sparv_gramprof.spelling.usage import Usage

_EXAMPLES = 5


def describe_change(
    usage: Usage, pairs: pl.DataFrame, period: Ints, labels: Sequence[str]
) -> tuple[dict[str, Any], pl.DataFrame]:
    """Return a change's row in `reforms`, and its curve.

    Each text has one vote for each pair that it has, so that neither long texts nor common words decide the curve.

    Args:
        usage: The forms.
        pairs: The `old` and `new` forms that show the change, and whether each `is_pure`, with no other change in it.
        period: Each column's period.
        labels: The periods.
    """
    pure = pairs.filter("is_pure") if pairs["is_pure"].any() else pairs
    olds, news = (votes.sum(axis=0) for votes in usage.votes(usage.rows(pure["old"]), usage.rows(pure["new"])))
    has = olds + news > 0
    share, period = ratio(news, olds + news)[has], period[has]
    texts = np.bincount(period, minlength=len(labels))
    by_period = ratio(np.bincount(period, share, len(labels)), texts)
    curve = pl.DataFrame({"period": labels, "texts": texts, "share": by_period}).filter(texts > 0)

    old = usage.rows(pairs["old"])
    pairs = pairs.with_columns(
        tokens=usage.counts[old].sum(axis=1), lemma=usage.lemmas.gather(usage.rows(pairs["new"]))
    )
    shown = pairs.sort("is_pure", "tokens", "old", descending=[True, True, False]).head(_EXAMPLES)
    row = {
        "words": pairs["lemma"].n_unique(),
        "forms": len(pairs),
        "tokens": pairs["tokens"].sum(),
        "examples": ", ".join(f"{old} → {new}" for old, new in shown.select("old", "new").rows()),
    }
    if decline(1 - share, usage.time[has]) >= DATED_Z:
        split = _best_split(share, period)
        before, after = share[period < split].mean(), share[period >= split].mean()
        row |= {"change_at": labels[split], "share_before": before, "share_after": after}
    return row, curve


def _best_split(share: Floats, period: Ints) -> int:
    """Return the first period after the step that fits the shares best, by least squares."""
    splits = np.unique(period)[1:]
    before = period < splits[:, None]
    excess, texts = before @ (share - share.mean()), before.sum(axis=1)
    return int(splits[np.argmax(excess**2 / (texts * (len(share) - texts)))])
