"""Writing the synthetic corpus as CoNLL-U."""

from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.synthetic.language import FIRST_YEAR, LAST_YEAR, sentences

_SENTENCES_AT_ONCE = 50_000


def write_corpus(
    folder: Path, *, texts: int = 60, length: int = 250, files: int | None = None, rare: float = 0, seed: int = 1
) -> None:
    """Write texts of about 9 tokens per sentence, dated evenly from 1800 to 1919.

    Args:
        folder: Where to write.
        texts: The number of texts.
        length: The sentences per text.
        files: The number of files. By default each text has its own.
        rare: The share of nouns drawn from an endless stock of made-up words.
        seed: The seed. The texts do not depend on `files`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(seed)
    years = FIRST_YEAR + np.arange(texts) * (LAST_YEAR + 1 - FIRST_YEAR) // texts
    styles = random.normal(size=(texts, 3)) * [0.2, 0.2, 1]
    started = set()
    for start in range(0, texts * length, _SENTENCES_AT_ONCE):
        text, position = np.divmod(np.arange(start, min(start + _SENTENCES_AT_ONCE, texts * length)), length)
        words = sentences(years[text], styles[text], 1.0 * (text == texts * 4 // 5), rare, random)
        about = pl.DataFrame({"text": text, "number": position + 1, "year": years[text]})
        written = _conllu(words, about).with_columns(file=text * (files or texts) // texts)
        for (number,), part in written.group_by("file", maintain_order=True):
            with (folder / f"synthetic-{number + 1:0{len(str(files or texts))}}.conllu").open(
                "ab" if number in started else "wb"
            ) as file:
                file.write(part["conllu"].str.join("").item().encode())
            started.add(number)


def _conllu(words: pl.DataFrame, about: pl.DataFrame) -> pl.DataFrame:
    sentence, slot = words["sentence"].to_numpy(), words["slot"].to_numpy()
    number = np.zeros((len(about), slot.max() + 2), np.int64)
    number[sentence, slot] = np.arange(len(words)) - np.searchsorted(sentence, sentence) + 1
    words = words.with_columns(id=number[sentence, slot], head=number[sentence, words["head_slot"].to_numpy()])
    words = words.with_columns(
        form=pl.when(pl.col("id") == 1).then(pl.col("form").str.to_titlecase()).otherwise("form")
    )
    line = pl.format("{}\t{}\t{}\t{}\t_\t{}\t{}\t{}\t_\t_\n", "id", "form", "lemma", "pos", "feats", "head", "deprel")
    joined = words.with_columns(line=line).group_by("sentence", maintain_order=True).agg("form", "line")
    name = pl.format("synthetic-{}", pl.col("text") + 1)
    header = pl.format("# newdoc id = {}\n# date = {}\n# author = author-{}\n", name, "year", pl.col("text") // 2 + 1)
    return about.hstack(joined).select(
        conllu=pl.format(
            "{}# sent_id = {}.{}\n# text = {}\n{}\n",
            pl.when(pl.col("number") == 1).then(header).otherwise(pl.lit("")),
            name,
            "number",
            pl.col("form").list.join(" "),
            pl.col("line").list.join(""),
        )
    )
