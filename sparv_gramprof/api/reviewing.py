"""Adding the user's verdicts to the results."""

import dataclasses
from pathlib import Path

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.review.table import read_review

_MOST_NAMED = 10


def with_review(changes: Changes, path: Path) -> Changes:
    """Return the results with `verdict` and `note` in `scores`, and with a note on rows that fit no word."""
    review, notes = read_review(path), []
    if not path.exists():
        notes.append(f"sparv_gramprof.review: {path} does not exist yet. `gramprof explore` makes it.")
    if unmatched := [" ".join(filter(None, word)) for word in review.unmatched(changes["scores"])]:
        named = ", ".join(unmatched[:_MOST_NAMED]) + ", …" * (len(unmatched) > _MOST_NAMED)
        notes.append(f"Words in {path} that these results do not have ({len(unmatched):,}): {named}")
    tables = {**changes.tables, "scores": review.apply(changes["scores"])}
    return dataclasses.replace(changes, tables=tables, notes=changes.notes + notes)
