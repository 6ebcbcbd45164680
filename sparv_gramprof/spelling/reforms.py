"""Each change of spelling or of ending as one finding, with its curve and its date."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints, ratio
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.design.timeline import Timeline
from sparv_gramprof.spelling.alternations import find_alternations
from sparv_gramprof.spelling.learning import DATED_Z, Learned, decline
from sparv_gramprof.spelling.usage import Usage

_ALPHA, _EXAMPLES = 0.05, 5


def reform_tables(
    usage: Usage, pairs: pl.DataFrame, learned: list[Learned], timeline: Timeline
) -> dict[str, pl.DataFrame]:
    """Return the tables `reforms` and `reform_curves`. Rules that make the same substitution are one reform."""
    alike: dict[tuple[str, str, str], list[int]] = {}
    for number, each in enumerate(learned):
        if each.kind != "word":
            alike.setdefault((each.rule.old, each.rule.new, each.kind), []).append(number)
    changes = []
    for (*_, kind), numbers in alike.items():
        name, is_here = ", ".join(learned[number].name for number in numbers), pl.element().is_in(numbers)
        shown = pairs.filter(pl.col("rules").list.eval(is_here).list.any())
        shown = shown.with_columns(is_pure=pl.col("rules").list.eval(is_here).list.all())
        changes.append((name, kind, usage, shown))
    modern = _modernised(usage, pairs.filter(~pl.col("is_ending")))
    for (name,), shown in find_alternations(modern, pairs, _ALPHA).partition_by("change", as_dict=True).items():
        name = "{old} → {new}".format(**shown.row(0, named=True)) if len(shown) == 1 else name
        changes.append((name, "ending", modern, shown.with_columns(is_pure=True)))

    period = _period_of_columns(usage.column, timeline.period)
    rows, curves = [], []
    for name, kind, forms, shown in changes:
        if len(shown):
            row, curve = _describe(forms, shown, period, timeline.labels)
            rows.append({"change": name, "kind": kind} | row)
            curves.append(curve.with_columns(change=pl.lit(name)))
    if not rows:
        return {}
    reforms = pl.from_dicts(rows, infer_schema_length=None).sort("kind", "tokens", "change", descending=True)
    return {"reforms": reforms, "reform_curves": pl.concat(curves)}


def _modernised(usage: Usage, pairs: pl.DataFrame) -> Usage:
    """Return the usage with the counts of each old form moved to its new one."""
    row = np.arange(len(usage.forms))
    row[usage.rows(pairs["old"])] = usage.rows(pairs["new"])
    return replace(usage, counts=grouping(row, len(row)) @ usage.counts)


def _period_of_columns(column: Ints, period: Ints) -> Ints:
    found = np.zeros(column.max() + 1, np.int64)
    found[column[column >= 0]] = period[column >= 0]
    return found


def _describe(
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
    olds, news = _telling_votes(*usage.votes(usage.rows(pure["old"]), usage.rows(pure["new"])))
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


def _telling_votes(olds: Floats, news: Floats) -> tuple[Floats, Floats]:
    """Return each text's votes for the old way and the new, given those of pairs by texts.

    A pair is left out if its new form prevails even in the most old-fashioned texts. That form is then also another
    word, as *var* 'was' is beside *hvar* and *var* 'where'.
    """
    old_share = ratio(olds.sum(axis=0), (olds + news).sum(axis=0))
    oldest = old_share >= np.quantile(old_share[old_share > 0], 0.75)
    is_telling = olds[:, oldest].sum(axis=1) >= news[:, oldest].sum(axis=1)
    kept = is_telling if olds[is_telling].any() else slice(None)
    return olds[kept].sum(axis=0), news[kept].sum(axis=0)


def _best_split(share: Floats, period: Ints) -> int:
    """Return the first period after the step that fits the shares best, by least squares."""
    splits = np.unique(period)[1:]
    before = period < splits[:, None]
    excess, texts = before @ (share - share.mean()), before.sum(axis=1)
    return int(splits[np.argmax(excess**2 / (texts * (len(share) - texts)))])
