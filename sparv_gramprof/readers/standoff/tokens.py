"""Tokens from stand-off annotations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.groups.texts import SENTENCE_ID
from sparv_gramprof.core.arrays import Ints, run_starts
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.division import divide_texts
from sparv_gramprof.readers.file_positions import FilePositions
from sparv_gramprof.readers.heads import numbered
from sparv_gramprof.readers.standoff.reader import Standoff, batches, within
from sparv_gramprof.readers.standoff.texts import from_conllu, split_texts, text_element
from sparv_gramprof.readers.token_attributes import LINE, TokenAttributes

_ELEMENTS = {"token": ("token", "w", "word", "tok"), "sentence": ("sentence", "s", "sent")}
_RUN = 50
"""The tokens that stand in for a sentence where none are marked."""


def choose(file: Standoff, preferred: Mapping[str, Sequence[str]], options: Options) -> dict[str, str]:
    """Return the annotation for each role that the file can fill: a preferred one, or else one with a usual name."""
    named = {"token": options.token_element, "sentence": options.sentence_element}
    chosen = {
        role: file.find([name] if (name := named[role]) else [*preferred[role], *usual])
        for role, usual in _ELEMENTS.items()
    }
    chosen["text"] = text_element(file, options.text_element or next(iter(preferred["text"]), None))
    if token := chosen["token"]:
        present, usual = file.attributes(token), TokenAttributes(options)
        for role in usual.wanted:
            by_name = [f"{token}:{name}" for name in usual.find(role, [name.partition(":")[2] for name in present])]
            by_class = [] if role in (options.token_attributes or ()) else preferred.get(role, ())
            chosen[role] = next((name for name in (*by_class, *by_name) if name in present), None)
        if from_conllu(file):  # sbx_conllu merges the words of a token, which leaves gaps in the numbers.
            chosen["ref"] = file.find(["id"], token)
    return {role: name for role, name in chosen.items() if name}


def read(file: Standoff, chosen: Mapping[str, str], options: Options) -> Iterator[Batch]:
    """Yield the tokens of a file, given the result of `choose`."""
    if "token" not in chosen or not len(spans := file.spans(chosen["token"])):
        return
    columns = {role: file.values(name) for role, name in chosen.items() if ":" in name}
    if "form" not in columns:
        text = file.text()
        columns["form"] = pl.Series([text[start:end] for start, end in spans.tolist()]).str.strip_chars()
    tokens = pl.DataFrame(columns).with_row_index(LINE)
    if from_conllu(file):  # It drops the lemma `_` even where that is the word.
        tokens = tokens.with_columns(pl.col("lemma").fill_null(pl.when(pl.col("form") == "_").then("form")))
    tokens = TokenAttributes(replace(options, token_attributes=None)).convert(tokens).drop(LINE)
    ref = tokens["ref"].cast(pl.UInt32, strict=False)
    first, names = _sentences(file, chosen, spans[:, 0], ref)
    lengths = np.diff(first, append=len(spans))
    tokens = numbered(tokens, ref, lengths, lambda row: f"{file.name}, token {row + 1:,}", FilePositions())
    tokens = tokens if "head" in chosen else tokens.with_columns(head=pl.lit(None, pl.UInt32))
    text_of, texts = split_texts(file, chosen.get("text"), chosen["token"], spans[first, 0], options)
    whole, by_id = batches(tokens, pl.DataFrame([text_of, names]), texts), options.patterns.get(SENTENCE_ID)
    yield from divide_texts(whole, by_id) if by_id else whole


def _sentences(file: Standoff, chosen: Mapping[str, str], starts: Ints, ref: pl.Series) -> tuple[Ints, pl.Series]:
    """Return the first token of each sentence, and its name."""
    text = within(file.spans(chosen["text"]), starts) if "text" in chosen else np.zeros(len(starts), np.int64)
    if "sentence" in chosen:
        sentence = within(file.spans(chosen["sentence"]), starts)
        first = run_starts(text, sentence)
        if name := file.find(["sent_id", "id"], chosen["sentence"]):
            return first, file.values(name).gather(pl.Series(sentence[first]).replace(-1, None)).alias("id")
    elif (ref == 1).any():
        first = run_starts(text, (ref == 1).fill_null(False).cum_sum().to_numpy())
    else:
        marked = [within(file.spans(name), starts) for name in file.elements if name != chosen["token"]]
        first = run_starts(text, np.arange(len(starts)) // _RUN, *marked)
    return first, pl.repeat(None, len(first), dtype=pl.String, eager=True).alias("id")
