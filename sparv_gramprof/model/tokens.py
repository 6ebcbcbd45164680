"""What every reader yields, so that counting is written once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

TOKENS = pl.Schema(
    {
        "sentence": pl.UInt32,  # Row in `Batch.sentences`; never decreases.
        "id": pl.UInt32,  # 1, 2, 3… within the sentence.
        "form": pl.String,
        "lemma": pl.String,  # Null if unknown. May be a set in Sparv's notation, `|a|b|`.
        "pos": pl.String,
        "feats": pl.String,  # `Case=Nom|Number=Sing`, with or without outer bars.
        "head": pl.UInt32,  # The head's `id`; 0 for the root; null if not parsed.
        "deprel": pl.String,
    }
)
SENTENCES = pl.Schema({"text": pl.UInt32, "id": pl.String})
ATTRIBUTE = "@"
"""Starts the name of each column that holds a text attribute."""
DATE_KEYS = frozenset({"date", "datefrom", "dateto", "year", "period"})
"""The attributes that place a text in time without being named in the config."""
NAME_KEYS = ("id", "xml:id", "name", "title", "_id")
"""The attributes that may name a text, the preferred one first."""
VARIES = "(varies within a text)"
"""The value of an attribute that would have divided texts, had the options named it when they were counted."""

WHOLE_TAG = "msd"
"""The feature whose value is a whole tag, where that could not be split into categories."""

MAX_SENTENCE_TOKENS = 100_000


@dataclass(frozen=True)
class Batch:
    """Whole sentences from one source, in order; at most a million tokens or so.

    Attributes:
        tokens: The columns of `TOKENS`, and the source's further token attributes, as text, under their own names.
        sentences: The columns of `SENTENCES`. `text` numbers the source's texts from 0 as they first appear, and
            may return to an earlier one. An optional column `skipped` gives the length of sentences that were passed
            over, and so have no tokens. Another, `weight`, says how many times a sentence's words other than targets
            count (by default once).
        texts: The texts that start in this batch: `name` (null if it has none) and a string column per attribute.
        varying: Attribute columns whose value has changed within some text of the source, here or earlier.
    """

    tokens: pl.DataFrame
    sentences: pl.DataFrame
    texts: pl.DataFrame
    varying: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Tally:
    """A source that arrives already counted, as one text without sentences.

    Attributes:
        counts: `lemma`, `pos`, `category`, `value` and `count`, with the categories of `Counts`.
        texts: One row, as in `Batch.texts`.
    """

    counts: pl.DataFrame
    texts: pl.DataFrame


@dataclass(frozen=True)
class TinyFile:
    """A way to read a source that is quicker together with its neighbours. It serves as a `Source.read`.

    Attributes:
        path: The file.
        read_together: Yields the batches of each of several files. Neighbours share this function.
    """

    path: Path
    read_together: Callable[[Sequence[Path]], Iterator[Iterator[Batch]]]

    def __call__(self) -> Iterator[Batch]:
        """Read the file alone."""
        return next(self.read_together([self.path]))


@dataclass(frozen=True)
class Source:
    """One source file.

    Attributes:
        name: Its path below the source folder.
        stem: The same without its extension, which names a text that has no other name.
        version: Changes whenever `read` would yield something else.
        size: About how many bytes it has, unpacked.
        read: Starts reading it.
        skim: If the format allows, starts reading only the sentences that can hold these lemmas, and a sample.
        has_sentences: Whether it yields batches, and not a tally.
    """

    name: str
    stem: str
    version: str
    size: int
    read: Callable[[], Iterator[Batch | Tally]]
    skim: Callable[[list[str]], Iterator[Batch]] | None = None
    has_sentences: bool = True
