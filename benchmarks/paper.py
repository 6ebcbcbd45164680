"""Reproduce the paper's two result tables with the configs in `corpus_configs`, and print them beside the published."""

import shutil
from pathlib import Path

import polars as pl

from benchmarks.harness import bench, data_folder, print_table

CONFIGS = {
    **{language: f"semeval2020-{language}" for language in ("english", "german", "latin", "swedish")},
    "italian": "diacr-ita",
    "russian": "rushifteval",
}
METRICS = {"graded": "spearman", "binary": "accuracy"}
_RUSSIAN = {"corpus1 to corpus2": "1", "corpus2 to corpus3": "2", "corpus1 to corpus3": "3"}


def lay_out(language: str, data: Path, folder: Path) -> None:
    """Fill a corpus directory as its config tells a user to."""
    shutil.copytree(data / "paper" / "profiles" / language, folder / "source")
    shutil.copyfile(
        Path(__file__).parents[1] / "corpus_configs" / CONFIGS[language] / "config.yaml", folder / "config.yaml"
    )
    files = sorted((data / "gold" / language).glob("*.tsv"))
    gold = {file.stem: pl.read_csv(file, separator="\t", has_header=False, infer_schema=False) for file in files}
    words = gold[files[0].stem][:, :1]
    truth = {f"{task}.txt": table for task, table in gold.items()}
    if language == "russian":
        truth = {"annotated_testset.tsv": words.hstack([table[:, 1].alias(name) for name, table in gold.items()])}
    (folder / "truth").mkdir()
    for name, table in {"targets.txt": words, **{f"truth/{name}": table for name, table in truth.items()}}.items():
        table.write_csv(folder / name, separator="\t", include_header=False)


def cells(language: str, data: Path, folder: Path) -> pl.DataFrame:
    """Return a language's cells of the paper's tables, with the `value` that a run in a corpus directory gave."""
    found = pl.read_csv(folder / "export" / "sparv_gramprof" / "evaluation.tsv", separator="\t")
    found = found.select(
        "metric", "value", setting="experiment", dataset=language + pl.col("periods").fill_null("").replace(_RUSSIAN)
    )
    expected = pl.read_csv(data / "paper" / "expected.tsv", separator="\t").with_row_index()
    expected = expected.filter(pl.col("dataset").str.starts_with(language))
    expected = expected.with_columns(metric=pl.col("task").replace(METRICS))
    return expected.join(found, on=["setting", "metric", "dataset"], how="left")


def main() -> None:
    """Run the six corpora. The published figure follows ours, in brackets."""
    data, found = data_folder(), []
    with bench() as place:
        for language in CONFIGS:
            lay_out(language, data, place.folder / language)
            place.sparv(place.folder / language)
            found.append(cells(language, data, place.folder / language))
    table = pl.concat(found).sort("index")
    pairs = table.select("value", "published").rows()
    table = table.with_columns(cell=pl.Series([f"{ours:z.3f} ({published:.3f})" for ours, published in pairs]))
    for task, metric in METRICS.items():
        wide = table.filter(task=task).pivot("dataset", index="setting", values="cell")
        print(f"\n{task}: {metric} (published)\n")
        print_table(wide.columns, wide.rows())
    for column in ("from_counts", "published"):
        close = ((table["value"] - table[column]).abs() <= 0.001).sum()
        print(f"\n{close} of {len(table)} cells are within 0.001 of `{column}`.")


if __name__ == "__main__":
    main()
