"""The report's data about spelling."""

from typing import Any

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.reforms import tell_reform

_MOST_REFORMS = 200


def reform_cards(changes: Changes) -> list[dict[str, Any]]:
    """Return the rows of `reforms`, each with its `headline` and its `curve`."""
    curves = changes["reform_curves"]
    return [
        reform
        | {"headline": tell_reform(reform, changes.run), "curve": curves.filter(change=reform["change"]).to_dicts()}
        for reform in changes["reforms"].head(_MOST_REFORMS).iter_rows(named=True)
    ]
