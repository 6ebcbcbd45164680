"""The token annotator, the SQL export, and the bytes that a corpus needs: `python -m benchmarks.korp`."""

import argparse
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from benchmarks.harness import ICEPAHC_PATTERN, NOVELS_PATTERN, Bench, bench, data_folder, print_table, timed
from sparv_gramprof import Counts, count
from sparv_gramprof.core.files import walk
from sparv_gramprof.synthetic import write_corpus

OURS = [f"<token>:sparv_gramprof.{name}" for name in ("score", "status", "category", "head_word")]
SHORT_TEXT = 20
"""The sentences in a text of the size of a news item."""

_LOAD = """
import sys, polars as pl
from pathlib import Path
from sparv_gramprof.model.changes import SCHEMAS, Changes
names = ["scores", "periods", "profiles", "frequencies"]
tables = {n: pl.read_csv(f"export/sparv_gramprof/{n}.tsv", separator="\\t", schema=SCHEMAS[n]) for n in names}
"""
_OUR_SQL = """
from sparv_gramprof.korp.sql import write_sql
write_sql(Changes(tables), "test", pl.DataFrame({"corpus": ["TEST"], "protected": [False]}), Path("ours.sql"))
"""
_SPARV_SQL = """
from sparv.api.util.mysql_wrapper import MySQL
sql = MySQL(output="sparv.sql")
for name, table in tables.items():
    for piece in table.iter_slices(200_000):
        sql.add_row(name, piece.to_dicts())
"""


def annotating(place: Bench, texts: int) -> list[Any]:
    """Time the annotator on an imported synthetic corpus, and the VRT export that would follow it."""
    write_corpus(source := place.folder / f"source-{texts}", texts=texts, files=2, rare=0.1)
    corpus = place.corpus(f"tokens-{texts}", source, sections={"export": {"annotations": OURS}})
    place.sparv(corpus, "run-rule", "sparv_gramprof:conllu")
    ours = place.sparv(corpus, "run-rule", "sparv_gramprof:tokens", cold=False)
    vrt = place.sparv(corpus, "run", "cwb:vrt", cold=False)
    return [f"{count(source).texts['tokens'].sum():,}", ours.seconds, ours.cpu, ours.megabytes, vrt.seconds, vrt.cpu]


def exporting(place: Bench, name: str, pattern: str, periods: str) -> list[Any]:
    """Time the SQL export once the counts are cached, and its writer beside Sparv's on the same tables."""
    corpus = place.corpus(name, data_folder() / name, path_pattern=pattern, periods=periods)
    place.sparv(corpus, "run", "sparv_gramprof:scores")
    whole = place.sparv(corpus, "run", "sparv_gramprof:korp_sql", cold=False)
    ours, theirs = (
        timed([sys.executable, "-c", _LOAD + code], corpus, place.environment) for code in (_OUR_SQL, _SPARV_SQL)
    )
    export = corpus / "export" / "sparv_gramprof"
    rows = pl.scan_lines(export / "korp.sql").select(pl.len()).collect().item()
    megabytes = (export / "korp.sql").stat().st_size / 1e6
    return [name, f"{rows:,}", megabytes, whole.seconds, ours.seconds, theirs.seconds, theirs.seconds / ours.seconds]


def sizes(place: Bench) -> Iterator[list[Any]]:
    """Measure the bytes per token of real corpora, and of the novels cut into short texts."""
    sources = {name: data_folder() / name for name in ("icepahc", "sv-novels")}
    sources["sv-novels in short texts"] = _cut(sources["sv-novels"], place.folder / "short")
    for name, source in sources.items():
        cache, export = place.folder / "cache", place.folder / "counts"
        counts: Counts = count(source, cache=cache)
        counts.save(export)
        tokens = counts.texts["tokens"].sum()
        per_token = [sum(path.stat().st_size for path in walk(folder)) / tokens for folder in (export, cache)]
        yield [name, f"{tokens:,}", f"{len(counts.texts):,}", *per_token]
        shutil.rmtree(cache)


def _cut(source: Path, folder: Path) -> Path:
    folder.mkdir()
    for path in walk(source):
        sentences = path.read_text(encoding="utf-8").split("\n\n")
        texts = ("\n\n".join(sentences[start : start + SHORT_TEXT]) for start in range(0, len(sentences), SHORT_TEXT))
        (folder / path.name).write_text("".join(f"# newdoc\n{text}\n\n" for text in texts), encoding="utf-8")
    return folder


def main() -> None:
    """Print three tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add two million tokens, and the novels' SQL")
    large = parser.parse_args().large
    with bench() as place:
        header = ["Synthetic tokens", "Annotator, s", "CPU s", "MB", "Sparv's `cwb:vrt`, s", "CPU s"]
        print_table(header, (annotating(place, texts) for texts in [24, 200, *([900] if large else [])]))
        print()
        corpora = [("icepahc", ICEPAHC_PATTERN, "century"), ("sv-novels", NOVELS_PATTERN, "decade")]
        header = ["Corpus", "SQL lines", "MB", "`korp_sql`, s", "Our writer, s", "Sparv's `MySQL`, s", "Ratio"]
        print_table(header, (exporting(place, *each) for each in corpora[: 1 + large]))
        print()
        print_table(["Corpus", "Tokens", "Texts", "`counts/`, bytes per token", "Cache, bytes per token"], sizes(place))


if __name__ == "__main__":
    main()
