"""Dividing texts by a pattern on the ids of their sentences, for corpora that mark their texts in no other way."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import polars as pl

from sparv_gramprof.model.tokens import ATTRIBUTE, Batch


def divide_texts(batches: Iterable[Batch], pattern: re.Pattern[str]) -> Iterator[Batch]:
    """Make a text of the sentences of each text whose ids have the same groups, and give it those as attributes.

    A text without a name is named by its groups.
    """
    undivided: list[dict[str, str | None]] = []
    numbers: dict[tuple[int, tuple[str | None, ...]], int] = {}
    no_match = (None,) * len(pattern.groupindex)
    for batch in batches:
        undivided += batch.texts.to_dicts()
        text_of_sentence, new_texts = [], []
        for text, name in batch.sentences.select("text", "id").iter_rows():
            match = pattern.search(name or "")
            groups = tuple(match.groupdict().values()) if match else no_match
            if (text, groups) not in numbers:
                numbers[text, groups] = len(numbers)
                found = {ATTRIBUTE + key: value for key, value in zip(pattern.groupindex, groups, strict=True) if value}
                own_name = undivided[text]["name"] or "_".join(found.values()) or None
                new_texts.append(undivided[text] | found | {"name": own_name})
            text_of_sentence.append(numbers[text, groups])
        columns = dict.fromkeys(["name", *(column for text in new_texts for column in text)], pl.String)
        sentences = batch.sentences.with_columns(pl.Series("text", text_of_sentence, pl.UInt32))
        yield replace(batch, sentences=sentences, texts=pl.DataFrame(new_texts, columns))
