"""Stand-off annotations, as Sparv keeps them: a text, spans of it, and a list of values per attribute."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.continuation import continue_texts

BATCH_TOKENS = 1_000_000


@dataclass(frozen=True)
class Standoff:
    """The annotations of one file.

    Attributes:
        names: Its elements and attributes, such as `token` and `token:lemma`.
        text: Reads the text.
        spans: Reads an element, as a row of start and end for each occurrence.
        values: Reads an attribute. Empty values are null.
        name: The source file, for messages.
    """

    names: Sequence[str]
    text: Callable[[], str]
    spans: Callable[[str], Ints]
    values: Callable[[str], pl.Series]
    name: str = ""

    @property
    def elements(self) -> list[str]:
        """The names of the elements."""
        return [name for name in self.names if ":" not in name]

    def attributes(self, element: str) -> list[str]:
        """Return the full names of an element's attributes."""
        return [name for name in self.names if name.startswith(f"{element}:")]

    def find(self, wanted: Iterable[str], element: str | None = None) -> str | None:
        """Return the first of some elements, or of an element's attributes, that is there.

        A name also finds one with a module's prefix: `lemgram` finds `saldo.lemgram`.
        """
        names = self.attributes(element) if element else self.elements
        known = {spelling: name for name in reversed(names) for spelling in (name, short(name))}
        known |= {name.rpartition(":")[2]: name for name in names}
        return next((known[name] for name in wanted if name in known), None)


def short(name: str) -> str:
    """Return the name of an element or attribute without its prefixes."""
    return name.rpartition(":")[2].rpartition(".")[2]


def within(spans: Ints, positions: Ints) -> Ints:
    """Return the span that holds each position, or -1."""
    if not len(spans):
        return np.full(len(positions), -1)
    index = np.searchsorted(spans[:, 0], positions, side="right") - 1
    # A span that has ended may have been nested in one that has not.
    reach = np.maximum.accumulate(spans[:, 1])
    outermost = np.searchsorted(reach, reach)
    index = np.where(positions < spans[index, 1], index, np.where(index < 0, -1, outermost[index]))
    return np.where(positions < spans[index, 1], index, -1)


def batches(tokens: pl.DataFrame, sentences: pl.DataFrame, texts: pl.DataFrame) -> Iterator[Batch]:
    """Cut the tables of a whole file into batches."""
    return continue_texts(_cut(tokens, sentences, texts))


def _cut(tokens: pl.DataFrame, sentences: pl.DataFrame, texts: pl.DataFrame) -> Iterator[Batch]:
    sentence = tokens["sentence"].to_numpy()
    cuts = np.unique([0, *sentence[BATCH_TOKENS::BATCH_TOKENS], len(sentences)]).tolist()
    rows = np.searchsorted(sentence, cuts).tolist()
    for number in range(len(cuts) - 1):
        yield Batch(
            tokens[rows[number] : rows[number + 1]].with_columns(pl.col("sentence") - cuts[number]),
            sentences[cuts[number] : cuts[number + 1]],
            texts.clear() if number else texts,
        )
