"""What a tag says, in the terms of Universal Dependencies."""

from collections.abc import Callable
from typing import NamedTuple


class Analysis(NamedTuple):
    """A UD part of speech, if the tag gives one, and features like `Case=Nom|Number=Sing`, or `_` for none."""

    pos: str | None
    feats: str

    @classmethod
    def of(cls, pos: str | None, features: list[str]) -> "Analysis":
        """Join some features."""
        return cls(pos, "|".join(sorted(set(features))) or "_")


Tagset = Callable[[str], Analysis | None]
"""Returns None for a tag that is not one of the tagset's."""


def tag_table(text: str) -> dict[str, Analysis]:
    """Read entries of the form `TAG OTHER-TAG -> POS Feature=Value`, which end at a line end or at ` ; `."""
    table = {}
    for entry in text.strip().replace(" ; ", "\n").splitlines():
        tags, analysis = entry.split(" -> ")
        pos, *features = analysis.split()
        table.update(dict.fromkeys(tags.split(), Analysis.of(pos, features)))
    return table
