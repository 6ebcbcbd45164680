"""The same novels as CoNLL-U, VRT and XML, plain and compressed, from sources to counts through `sparv run`."""

import argparse
import bz2
import gzip
import lzma
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from benchmarks.harness import NOVELS_PATTERN, Bench, bench, data_folder, print_table
from sparv_gramprof import Counts

COLUMNS = ["word", "baseform", "lemgram", "upos", "msd", "ufeats", "ref", "dephead_ref", "deprel"]
PACKERS = {
    "gz": partial(gzip.compress, compresslevel=6),
    "bz2": bz2.compress,
    "xz": partial(lzma.compress, preset=1),
}


def convert(conllu: str, attributes: str) -> tuple[str, str]:
    """Return a text as VRT and as XML, with the token attributes of a Sparv export."""
    vrt, xml = [f"<text {attributes}>"], [f"<text {attributes}>"]
    for number, block in enumerate(filter(None, map(_words, conllu.split("\n\n")))):
        vrt += [f'<sentence id="{number:x}">', *map("\t".join, block), "</sentence>"]
        xml += [f'  <sentence id="{number:x}">', *map(_element, block), "  </sentence>"]
    return "\n".join([*vrt, "</text>\n"]), "\n".join([*xml, "</text>\n"])


def _words(block: str) -> list[list[str]]:
    words = []
    for line in re.findall(r"^\d+\t.*", escape(block), re.MULTILINE):
        ref, word, lemma, pos, msd, feats, head, deprel, *_ = line.split("\t")
        sets = [f"|{value}|".replace("|_|", "|") for value in (lemma, f"{lemma}..{msd[:2].lower()}.1", feats)]
        words.append([word, *sets[:2], pos, msd.replace("|", "."), sets[2], ref, head.lstrip("0"), deprel])
    return words


def _element(word: list[str]) -> str:
    pairs = ((name, value.replace('"', "&quot;")) for name, value in zip(COLUMNS[1:], word[1:], strict=True) if value)
    attributes = "".join(f' {name}="{value}"' for name, value in pairs)
    return f"    <token{attributes}>{word[0]}</token>"


def write_sources(folder: Path, tokens: int) -> None:
    """Write novels until there are enough tokens: a file for each, and one file with all, as downloads are."""
    for name in ("conllu", "xml-files", "vrt", "xml"):
        (folder / name).mkdir()
    with (folder / "vrt/all.vrt").open("wb") as vrt, (folder / "xml/all.xml").open("wb") as xml:
        vrt.write(f"<!-- #vrt positional-attributes: {' '.join(COLUMNS)} -->\n".encode())
        xml.write(b"<corpus>\n")
        for path in sorted((data_folder() / "sv-novels").glob("*.conllu")):
            text, date = path.read_text(encoding="utf-8"), re.search(NOVELS_PATTERN, path.name)["date"]
            as_vrt, as_xml = convert(text, f'id="{path.stem}" date="{date}"')
            (folder / "conllu" / path.name).write_text(f"# date = {date}\n{text}", encoding="utf-8")
            (folder / "xml-files" / f"{path.stem}.xml").write_text(as_xml, encoding="utf-8")
            vrt.write(as_vrt.encode())
            xml.write(as_xml.encode())
            if (tokens := tokens - as_xml.count("<token")) <= 0:
                break
        xml.write(b"</corpus>\n")


def rows(place: Bench, arguments: argparse.Namespace) -> Iterator[list[Any]]:
    """Time each route."""

    def row(label: str, source: str, importer: str, *command: str) -> list[Any]:
        corpus = place.corpus("corpus", place.folder / source, importer, periods=["1800-1899", "1900-1940"])
        timing = place.sparv(corpus, "run", f"sparv_gramprof:{'all' if arguments.all else 'counts'}", *command)
        tokens = Counts.load(corpus / "export/sparv_gramprof/counts").texts["tokens"].sum()
        size = sum(path.stat().st_size for path in (place.folder / source).iterdir()) / 2**20
        return [label, f"{tokens:,}", size, timing.seconds, timing.cpu, round(timing.megabytes)]

    yield row("CoNLL-U, a file per text", "conllu", "sparv_gramprof:conllu")
    yield row("VRT, one file", "vrt", "sparv_gramprof:vrt")
    yield row("XML, one file", "xml", "sparv_gramprof:sparv_xml")
    for name, importer, ending in [("vrt", "vrt", "gz"), *(("xml", "sparv_xml", ending) for ending in PACKERS)]:
        if not arguments.plain:
            (packed := place.folder / "packed").mkdir()
            data = (place.folder / name / f"all.{name}").read_bytes()
            (packed / f"all.{name}.{ending}").write_bytes(PACKERS[ending](data))
            yield row(f"{name.upper()}, one .{ending} file", "packed", f"sparv_gramprof:{importer}")
            shutil.rmtree(packed)
    yield (ours := row("XML, a file per text", "xml-files", "sparv_gramprof:sparv_xml"))
    if arguments.sparv:
        yield (theirs := row("The same through Sparv's xml_import", "xml-files", "xml_import:parse", "-j"))
        ratios = [f"{slow / fast:.1f}×" for slow, fast in zip(theirs[3:], ours[3:], strict=True)]
        yield ["xml_import against sparv_xml", "", "", *ratios]


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=2_000_000)
    parser.add_argument("--all", action="store_true", help="also score and write the report, in every row")
    parser.add_argument("--plain", action="store_true", help="leave out the compressed files")
    parser.add_argument("--sparv", action="store_true", help="also time Sparv's xml_import, on all cores (minutes)")
    arguments = parser.parse_args()
    with bench() as place:
        write_sources(place.folder, arguments.tokens)
        print_table(["Sources", "Tokens", "MB", "Seconds", "CPU seconds", "Peak MB"], rows(place, arguments))


if __name__ == "__main__":
    main()
