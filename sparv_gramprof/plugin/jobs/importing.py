"""Writing a reader's batches as Sparv's text and annotations."""

import re
from pathlib import Path

import polars as pl
from sparv.api import Output, SourceStructure, Text

from sparv_gramprof.config import Options
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.model.shards import Shard
from sparv_gramprof.model.tokens import SENTENCES, TOKENS, Batch
from sparv_gramprof.plugin.token_attributes import token_values
from sparv_gramprof.readers.sources import find_sources

_NESTING = ["file", "text", "sentence", "token"]
_EMPTY = Batch(TOKENS.to_frame(), SENTENCES.to_frame(), pl.DataFrame(schema={"name": pl.String}))


def import_source(file: str, folder: Path, path: str, kind: str, options: Options, promised: list[str]) -> None:
    """Import the source at a path within a folder as Sparv's `file`: a line of words for each sentence."""
    (source,) = find_sources(folder / path, kind, options)
    batches = list(source.read())
    whole = _joined([batch for batch in batches if isinstance(batch, Batch)] or [_EMPTY])
    if not all(isinstance(batch, Batch) for batch in batches):
        raise ConfigError(f"{source.name} holds counts and no text.", hint="Use only sparv_gramprof's exports.")
    length = pl.col("form").str.len_chars().cast(pl.Int64)
    tokens = whole.tokens.with_columns(end=(length + 1).cum_sum() - 1).with_columns(start=pl.col("end") - length)
    gap = pl.when(pl.col("sentence").is_last_distinct()).then(pl.lit("\n")).otherwise(pl.lit(" "))
    Text(file).write(tokens.select((pl.col("form") + gap).str.join()).item())

    sentences = _extents(tokens, "sentence")
    sentences = sentences.hstack(whole.sentences[sentences["sentence"]])
    position = pl.int_range(1, pl.len() + 1).over("text").cast(pl.String)
    # A text that is continued later gets an element for each of its stretches.
    stretches = sentences.with_columns(stretch=pl.col("text").rle_id())
    texts = _extents(stretches, "stretch")
    text_of_stretch = stretches.filter(pl.col("stretch").is_first_distinct())["text"]
    attributes = _text_attributes(whole.texts, file, path, options)[text_of_stretch]
    shard, named = Shard.of(whole.tokens), sorted({options.lemma_attribute, *options.attributes}.difference(TOKENS))
    extra = {name: shard.column(name, required=False).decoded() for name in named}
    structure = _write(file, "token", tokens, pl.DataFrame(extra | token_values(tokens).to_dict()))
    structure += _write(file, "sentence", sentences, sentences.select(pl.col("id").fill_null(position)))
    structure += _write(file, "text", texts, attributes)
    if len(texts) != 1:  # XML needs one element around all others.
        structure += _write(file, "file", texts.select(start=0, end=pl.col("end").max().fill_null(0)), pl.DataFrame())
    for name in set(promised).difference(structure):
        Output(name, source_file=file).write([""] * len(texts))
    # Exporters write the word themselves, and cwb:encode loses track of the columns if it is an attribute too.
    SourceStructure(file).write([name for name in structure if name != "token:word"])


def _joined(batches: list[Batch]) -> Batch:
    tokens, before = [], 0
    for batch in batches:
        tokens.append(batch.tokens.with_columns(pl.col("sentence") + before))
        before += len(batch.sentences)
    return Batch(
        pl.concat(tokens, how="diagonal"),
        pl.concat(batch.sentences.select("text", "id") for batch in batches),
        pl.concat((batch.texts for batch in batches), how="diagonal"),
    )


def _extents(parts: pl.DataFrame, whole: str) -> pl.DataFrame:
    return parts.group_by(whole, maintain_order=True).agg(pl.col("start").first(), pl.col("end").last())


def _text_attributes(texts: pl.DataFrame, file: str, path: str, options: Options) -> pl.DataFrame:
    """Return the attributes from the source and the path. `id` is the text's name in our own exports."""
    texts = texts.with_columns(pl.col("name").cast(pl.String), source=pl.lit(path))
    found = Attributes(texts, options, is_whole=False)
    columns = {name: found.find(name) for name in found.names if name not in ("file", "text")}
    unnamed = pl.lit(file) if len(texts) == 1 else pl.format("{}#{}", pl.lit(file), pl.int_range(1, pl.len() + 1))
    return pl.DataFrame(columns | {"id": texts.select(pl.col("name").fill_null(unnamed)).to_series()})


def _write(file: str, element: str, spans: pl.DataFrame, attributes: pl.DataFrame) -> list[str]:
    """Write an element and its attributes, and return their names."""
    depth = _NESTING.index(element)
    Output(element, source_file=file).write(
        [((start, depth), (end, len(_NESTING) - 1 - depth)) for start, end in spans.select("start", "end").iter_rows()]
    )
    # An attribute's name becomes that of a file and of an XML attribute.
    columns = {f"{element}:" + re.sub(r"^(?![^\W\d])|[^\w-]", "_", each.name)[:60]: each for each in attributes}
    for name, values in columns.items():
        Output(name, source_file=file).write(values.to_list())
    return [element, *columns]
