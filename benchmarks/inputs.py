"""Large inputs with a vocabulary that keeps growing: copies of the Swedish novels, and synthetic texts."""

import gzip
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.harness import NOVELS_PATTERN, data_folder
from sparv_gramprof.synthetic import write_corpus

NOVELS_TOKENS = 6_094_345
SPLIT_YEAR = 1900
PERIODS = [f"1800-{SPLIT_YEAR - 1}", f"{SPLIT_YEAR}-1940"]
SENTENCE_TOKENS = 9
"""About how long a synthetic sentence is."""
_OWN_SENTENCES, _STOCK_SENTENCES, _STOCK_TEXTS, _TEXTS_AT_ONCE = 1000, 9000, 40, 240


class Novels:
    """The novels' lines, from which any number of copies are written."""

    def __init__(self) -> None:
        self._paths = sorted((data_folder() / "sv-novels").glob("*.conllu"))
        lemma = pl.col("line").str.extract(r"^\d+\t[^\t]*\t([^\t]*)")
        self.lemmas = pl.scan_lines(self._paths).select(lemma=lemma).drop_nulls().group_by("lemma").len().collect()
        self.lemmas = self.lemmas.sort("len", "lemma", descending=True)
        self._lemma, self._rare = lemma, self.lemmas.filter(pl.col("len") <= 3)["lemma"].implode()

    def targets(self, number: int, first: int = 0) -> list[str]:
        """Return plain lemmas by frequency, from some rank on."""
        return self.lemmas.filter(pl.col("lemma").str.contains("^[a-zåäö]+$"))["lemma"].slice(first, number).to_list()

    def texts(self, copies: int, sentences: int | None = None) -> Iterator[tuple[str, int, bytes]]:
        """Yield the name, year and CoNLL-U of each work, cut into texts of some sentences if that is given.

        Each copy has new words in place of the rare ones.
        """
        for path in self._paths:
            year = int(re.search(NOVELS_PATTERN, path.name)["date"])
            lines = pl.read_lines(path).with_columns(rare=self._lemma.is_in(self._rare))
            sentence = pl.col("line").str.starts_with("# sent_id").cum_sum() - 1
            opens = pl.col("line").str.starts_with("# sent_id") & (sentence % (sentences or 10**9) == 0)
            for copy in range(copies):
                name = f"{path.stem}{copy}"
                new = pl.col("line").str.replace(r"^(\d+\t[^\t]*)(\t[^\t]*)", f"${{1}}{copy}${{2}}{copy}")
                line = pl.when(pl.col("rare") & (copy > 0)).then(new).otherwise("line")
                header = pl.format("# newdoc id = {}-{}\n# date = {}\n", pl.lit(name), sentence, pl.lit(year))
                text = lines.select(pl.when(opens).then(header + line).otherwise(line).str.join("\n")).item()
                yield name, year, f"{text}\n\n".encode()

    def write(self, folder: Path, copies: int, layout: str) -> Path:
        """Write copies as `two files` (one per period), `one file`, `many files` or `short texts`."""
        folder.mkdir()
        for name, year, text in self.texts(copies, 5 if layout == "short texts" else None):
            file = {"two files": "early" if year < SPLIT_YEAR else "late", "many files": name}.get(layout, "all")
            with (folder / f"{file}.conllu").open("ab") as stream:
                stream.write(text)
        return folder


def write_compressed(folder: Path, tokens: float) -> Path:
    """Write synthetic texts of about 90,000 tokens, each as a gzip file.

    Making up a billion tokens takes longer than profiling them. So only a tenth of each text is its own, with new rare
    words, and the rest comes from a stock that is compressed once. A gzip file may consist of several such parts.
    """
    folder.mkdir()
    texts = round(tokens / SENTENCE_TOKENS / (_OWN_SENTENCES + _STOCK_SENTENCES))
    bodies = _synthetic(min(texts, _STOCK_TEXTS), _STOCK_SENTENCES, seed=0)
    stock = [gzip.compress(text[text.index(b"# sent_id") :], 4) for text in bodies]
    for first in range(0, texts, _TEXTS_AT_ONCE):
        made = _synthetic(min(texts - first, _TEXTS_AT_ONCE), _OWN_SENTENCES, seed=first + 1)
        for number, text in enumerate(made, first):
            own = gzip.compress(text.replace(b"id = synthetic", b"id = %d" % first, 1), 1)
            (folder / f"{number:06}.conllu.gz").write_bytes(own + stock[number % len(stock)])
    return folder


def _synthetic(texts: int, sentences: int, seed: int) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        write_corpus(Path(folder), texts=texts, length=sentences, rare=0.8, seed=seed)
        yield from map(Path.read_bytes, sorted(Path(folder).iterdir()))
