"""The work that is done with Stanza's models. Each piece of text has a table of words, which is filled in by steps."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl

from sparv_gramprof.core.files import write_atomically
from sparv_gramprof.model.tokens import TOKENS
from sparv_gramprof.readers.conllu.skimming import SAMPLE
from sparv_gramprof.readers.stanza.lemmas import lemmas_under_every_tag
from sparv_gramprof.readers.stanza.models import Models, as_document, processors

_PLACED = {"sentence": pl.UInt32, "id": pl.UInt32, "form": pl.String, "start": pl.Int64, "end": pl.Int64}
_PARSED = {name: kind for name, kind in TOKENS.items() if name not in _PLACED} | {"xpos": pl.String()}
WORDS = pl.Schema({**_PLACED, "weight": pl.UInt32, **_PARSED})  # type: ignore[arg-type]
UNPARSED = pl.col("head").is_null()
LEMMAS = pl.Schema({"form": pl.String, "lemma": pl.String})


def save(table: pl.DataFrame, path: Path) -> None:
    """Write a table so that an interrupted run leaves it whole."""
    table.write_parquet(buffer := BytesIO())
    write_atomically(path, buffer.getvalue())


def load(path: Path) -> pl.DataFrame:
    """Read a saved table."""
    return pl.read_parquet(path.read_bytes())


def tokenise(models: Models, text: str, path: Path) -> None:
    """Save the words of a piece. A multiword token, such as French `du`, becomes its words."""
    steps = processors(models)
    document = steps["tokenize"].process(text)
    if "mwt" in steps and document.sentences:
        document = steps["mwt"].process(document)
    limit = models.options.max_sentence_length
    sentences = (part for sentence in document.sentences for part in _split(list(_words(sentence)), limit))
    rows = [(number, ref, *word) for number, words in enumerate(sentences) for ref, word in enumerate(words, 1)]
    words = pl.DataFrame(rows, _PLACED, orient="row")
    words = words.with_columns(pl.col("form").str.replace_all(r"(.)\xad", "${1}"))  # Soft hyphens.
    # The middle sentence of each run stands for the run where only some sentences are parsed.
    sentence = pl.col("sentence")
    run = (sentence.max() + 1 - sentence // SAMPLE * SAMPLE).clip(upper_bound=SAMPLE)
    words = words.with_columns(weight=((sentence % SAMPLE == run // 2) * run).cast(pl.UInt32))
    save(words.with_columns(pl.lit(None, kind).alias(name) for name, kind in _PARSED.items()), path)


def _words(sentence: Any) -> Iterator[tuple[str, int, int]]:
    for token in sentence.tokens:
        start, length, count = token.start_char, token.end_char - token.start_char, len(token.words)
        for index, word in enumerate(token.words):
            if word.start_char is not None:
                yield word.text, word.start_char, word.end_char
            else:  # The words are not spelled out in the token, so they share its letters.
                yield word.text, start + length * index // count, start + length * (index + 1) // count


def _split(words: list[tuple[str, int, int]], limit: int) -> Iterator[list[tuple[str, int, int]]]:
    """Split a long sentence, if possible after a punctuation mark. The parser's cost is quadratic in its length."""
    start = 0
    while len(words) - start > limit:
        ends = range(start + limit, start + limit // 2, -1)
        marked = (end for marks in (".!?;:", ",") for end in ends if words[end - 1][0] in marks)
        end = next(marked, ends[0])
        yield words[start:end]
        start = end
    yield words[start:]


def parse(models: Models, sentences: dict[Path, list[int]]) -> None:
    """Tag, lemmatise and parse some sentences of each of some pieces."""
    pieces = {path: load(path).with_columns(chosen=pl.col("sentence").is_in(some)) for path, some in sentences.items()}
    chosen = {path: words.filter("chosen") for path, words in pieces.items()}
    forms = pl.concat(words.group_by("sentence", maintain_order=True).agg("form") for words in chosen.values())
    document = as_document([[{"text": form} for form in sentence] for sentence in forms["form"].to_list()])
    for step in ("pos", "lemma", "depparse"):
        document = processors(models)[step].process(document)
    rows = iter(document.get(["lemma", "upos", "feats", "head", "deprel", "xpos"]))
    for path, words in chosen.items():
        parsed = words.with_columns(pl.DataFrame(list(islice(rows, len(words))), _PARSED, orient="row"))
        save(pl.concat([pieces[path].remove("chosen"), parsed]).drop("chosen").sort("sentence", "id"), path)


def possible_lemmas(models: Models, forms: list[str], path: Path) -> None:
    """Save every lemma that some word forms can get."""
    steps = processors(models)
    rows = lemmas_under_every_tag(steps["lemma"], forms, steps["pos"].get_known_upos())
    save(pl.DataFrame(sorted(rows), LEMMAS, orient="row"), path)
