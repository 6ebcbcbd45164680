"""Corpora whose texts are not independent, made from whole works: copies, chapters, serials and scrambled sentences."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sparv_gramprof import Counts

CHAPTERS, YEARS_PER_CHAPTER = 10, 3


class Piece(NamedTuple):
    """Sentences of a work, in a file and a text. `delay` is their date less the work's."""

    work: int
    file: str
    text: str
    sentences: list[str]
    delay: int = 0


Shape = Callable[[list[list[str]], np.random.Generator], Iterator[Piece]]


def read_works(folder: Path, number: int) -> list[list[str]]:
    """Return the sentences, without comments, of some CoNLL-U files that are spread evenly over a folder."""
    files = sorted(folder.glob("*.conllu"))
    works = (files[place * len(files) // number].read_text(encoding="utf-8") for place in range(number))
    bare = ("\n".join(line for line in work.split("\n") if not line.startswith("#")) for work in works)
    return [[sentence.strip("\n") for sentence in work.split("\n\n") if sentence.strip()] for work in bare]


def whole(works: list[list[str]], random: np.random.Generator) -> Iterator[Piece]:
    """Each work as one text."""
    return (Piece(work, f"w{work}", f"w{work}", sentences) for work, sentences in enumerate(works))


def reprints(works: list[list[str]], random: np.random.Generator) -> Iterator[Piece]:
    """Five works reprinted three times within a few years, each time without a twentieth of the sentences."""
    for piece in whole(works, random):
        yield piece
        for edition in range(1, 4) if piece.work < 5 else ():
            kept = [sentence for sentence in piece.sentences if random.random() > 0.05]
            yield Piece(piece.work, f"{piece.file}e{edition}", f"{piece.text}e{edition}", kept, 2 * edition)


def duplicates(works: list[list[str]], random: np.random.Generator) -> Iterator[Piece]:
    """Every file twice."""
    for piece in whole(works, random):
        yield from (piece, piece._replace(file=f"{piece.file} (1)", text=f"{piece.text} (1)"))


def serials(works: list[list[str]], random: np.random.Generator) -> Iterator[Piece]:
    """Each work as ten files that appear over 27 years, like the books of an author."""
    for work, sentences in enumerate(works):
        for chapter, rows in enumerate(np.array_split(np.arange(len(sentences)), CHAPTERS)):
            name = f"w{work}c{chapter}"
            yield Piece(work, name, name, [sentences[row] for row in rows], chapter * YEARS_PER_CHAPTER)


def chapters(works: list[list[str]], random: np.random.Generator) -> Iterator[Piece]:
    """Each work as ten files with the same date."""
    return (piece._replace(delay=0) for piece in serials(works, random))


def scrambled(works: list[list[str]], random: np.random.Generator) -> Iterator[Piece]:
    """Three works to a file, with the sentences in random order, each under its text's marker."""
    pieces = [Piece(work, f"f{work // 3}", f"w{work}", [each]) for work, text in enumerate(works) for each in text]
    return (pieces[row] for row in random.permutation(len(pieces)))


SHAPES: dict[str, Shape] = {each.__name__: each for each in (whole, reprints, duplicates, chapters, serials, scrambled)}


def write_shape(folder: Path, pieces: Iterator[Piece]) -> None:
    """Write the pieces as CoNLL-U. Texts have the attributes `origin`, which is their work's number, and `delay`."""
    files: dict[str, list[str]] = {}
    for piece in pieces:
        header = f"# newdoc id = {piece.text}\n# origin = {piece.work}\n# delay = {piece.delay}\n"
        files.setdefault(piece.file, []).append(header + "\n\n".join(piece.sentences) + "\n\n")
    folder.mkdir(parents=True, exist_ok=True)
    for name, texts in files.items():
        (folder / f"{name}.conllu").write_text("".join(texts), encoding="utf-8")


def years(counts: Counts, seed: int) -> np.ndarray:
    """Deal dates that are spread evenly over 1800-1899 to the works of a shape, and return each text's year."""
    work, delay = (counts.texts[name].cast(int).to_numpy() for name in ("@origin", "@delay"))
    dates = 1800 + np.arange(work.max() + 1) * 100 // (work.max() + 1)
    return np.random.default_rng(seed).permutation(dates)[work] + delay
