"""`gramprof demo`: a synthetic corpus, run through Sparv."""

import argparse
import subprocess
from pathlib import Path

import polars as pl

from sparv_gramprof.cli.sparv_command import SPARV, private_setup
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.synthetic import PLANTED, write_corpus

_MARK = "# A synthetic corpus, written by `gramprof demo`."
_CONFIG = f"""{_MARK}
# Change a setting and run `gramprof demo` again, or `sparv run` if you have set Sparv up.
metadata:
  id: demo
  name: {{eng: Synthetic demo corpus}}
  language: eng
import:
  importer: sparv_gramprof:conllu
export:
  default: [sparv_gramprof:all]
sparv_gramprof:
  periods: 20 years  # or decade, or ["1800-1859", "1860-1919"]
  # method: paper
  # unit: author
  # rank_by: own_score
  # targets: [lass, stab, harpoon]
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("folder", nargs="?", type=Path, default=Path("demo"), metavar="DIR", help="default: demo")


def run(arguments: argparse.Namespace) -> int:
    """Write the corpus unless it is there already, run Sparv, and show the top of the results."""
    folder: Path = arguments.folder
    config = folder / "config.yaml"
    if not (config.is_file() and config.read_bytes().startswith(_MARK.encode())):
        if folder.exists() and any(folder.iterdir()):
            raise GramprofError(f"{folder} is not empty.", hint="Name a new folder: gramprof demo DIR")
        folder.mkdir(parents=True, exist_ok=True)
        config.write_text(_CONFIG, encoding="utf-8")
    if not (folder / "source").exists():
        write_corpus(folder / ".source")
        (folder / ".source").rename(folder / "source")
    print(f"The synthetic corpus is in {folder}. What was planted in it:")
    print("".join(f"  {word} {what}\n" for word, what in PLANTED.items()), flush=True)
    if status := subprocess.call([*SPARV, "run"], cwd=folder, env=private_setup(folder / ".sparv")):
        return status
    export = folder / "export" / "sparv_gramprof"
    if (export / "scores.tsv").exists():
        scores = pl.read_csv(export / "scores.tsv", separator="\t", infer_schema_length=None)
        shown = scores.filter((pl.int_range(pl.len()) < 4) | pl.col("lemma").is_in(list(PLANTED)))
        shown = shown.select(
            "lemma", "status", "origin", "score", "category", "value", pl.col("^share_.*$"), "change_at"
        )
        plain = {"tbl_hide_column_data_types": True, "tbl_hide_dataframe_shape": True, "tbl_formatting": "NOTHING"}
        with pl.Config(tbl_cols=-1, tbl_rows=-1, tbl_width_chars=120, **plain):  # type: ignore[arg-type]
            print("", shown.with_columns(pl.col(pl.Float64).round(2)).cast(pl.String).fill_null(""), sep="\n")
        print(f"\nOpen {export / 'report.html'} in a browser to explore.")
    return 0
