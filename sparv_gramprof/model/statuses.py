"""The statuses that a word can have."""

from typing import NamedTuple


class Status(NamedTuple):
    """How the words with one status are presented.

    Attributes:
        wording: Its name in the report and the terminal.
        tier: Its place in `scores.tsv`, where a lower tier comes first.
        is_dated: Whether its words have a `change_at`.
    """

    wording: str
    tier: int
    is_dated: bool


STATUSES = {
    "changed": Status("changed", 0, is_dated=True),
    "new": Status("new", 1, is_dated=True),
    "lost": Status("lost", 2, is_dated=True),
    "artefact": Status("artefact", 3, is_dated=True),
    "no_evidence": Status("no evidence", 8, is_dated=False),
    "stable": Status("stable", 8, is_dated=False),
    "not_examined": Status("not examined", 9, is_dated=False),
    "too_rare": Status("too rare", 10, is_dated=False),
}
DATED = [name for name, status in STATUSES.items() if status.is_dated]
