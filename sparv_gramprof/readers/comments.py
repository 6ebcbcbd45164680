"""Texts and their attributes, from the comments of a CoNLL-U file."""

import numpy as np
import polars as pl

from sparv_gramprof.options import Options
from sparv_gramprof.tokens import ATTRIBUTE

_ALWAYS_WATCHED = {"date", "datefrom", "dateto", "year", "period", "author", "genre", "title", "doc_id", "text_id"}
OF_SENTENCES = ["text", "sent_id", "newpar", "newpar id", "par_id", "para_id", "translit"]
_WORDING = r"(?i)^(?:text(?:[\[_:.-].*)?|.*[_-]text|translation.*|gloss.*)$"
"""Keys such as `text_en` and `orig_text`, which hold a sentence and say nothing about its text."""
_DOCUMENT = ["newdoc", "newdoc id"]
_MAX_ATTRIBUTES = 200


def watched_keys(options: Options) -> list[str]:
    """Return the comment keys whose change starts a new text, even without `# newdoc`."""
    named = {name.lower().rpartition(":")[2] for name in options.text_attributes.difference(options.path_groups)}
    return sorted(_ALWAYS_WATCHED | named)


class Texts:
    """Follows the texts of one file from batch to batch.

    Args:
        watched: The result of `watched_keys`.
        keep_all: Whether other comments are attributes too. Any of them may quote a sentence.
    """

    def __init__(self, watched: list[str], *, keep_all: bool) -> None:
        self._watched, self._keep_all = watched, keep_all
        self._count = 0
        self._last = pl.DataFrame(schema={"name": pl.String})

    def split(self, comments: pl.DataFrame, sentences: int) -> tuple[pl.Series, pl.DataFrame]:
        """Return each sentence's text, and the texts that start here.

        Args:
            comments: `sentence`, `key` and `value` of the comments before each sentence.
            sentences: The number of sentences.
        """
        comments = comments.filter(~comments["key"].is_in(OF_SENTENCES))
        if not len(comments):
            started = pl.DataFrame({"name": [] if self._count else [None]}, {"name": pl.String})
            self._count = self._count or 1
            return pl.Series("text", np.full(sentences, self._count - 1, np.uint32)), started
        key = pl.col("key").str.strip_prefix("meta::").str.replace(r"^newdoc[ _]", "newdoc ")
        comments = _without_empty_documents(comments.with_columns(key))
        documents = comments.filter(pl.col("key").is_in(_DOCUMENT))
        documents = documents.group_by("sentence").agg(name=pl.col("value").drop_nulls().last(), new=pl.lit(True))
        if not self._count and not documents["sentence"].eq(0).any():
            documents = pl.concat([documents, pl.DataFrame([(0, None, True)], documents.schema, orient="row")])
        attributes = comments.filter(~pl.col("key").is_in(_DOCUMENT), pl.col("value").is_not_null())
        attributes = attributes.with_columns(pl.col("key").str.strip_prefix("newdoc "))
        is_watched = pl.col("key").str.to_lowercase().is_in(self._watched)
        is_first = pl.col("sentence").is_in(documents["sentence"].implode())
        attributes = attributes.filter(is_watched | (is_first & ~pl.col("key").str.contains(_WORDING) & self._keep_all))
        keys = attributes.select("key", watched=is_watched).unique(maintain_order=True)
        keys = keys.sort("watched", descending=True, maintain_order=True).head(_MAX_ATTRIBUTES)
        rows = documents
        if len(keys):
            columns = [
                pl.col("value").filter(pl.col("key") == key).last().alias(ATTRIBUTE + key) for key in keys["key"]
            ]
            rows = rows.join(attributes.group_by("sentence").agg(columns), on="sentence", how="full", coalesce=True)
        starts = self._starts(rows.sort("sentence"), [ATTRIBUTE + key for key in keys.filter("watched")["key"]])
        text = starts["sentence"].search_sorted(pl.int_range(sentences, dtype=pl.UInt32, eager=True), side="right")
        text = (text + self._count - 1).cast(pl.UInt32).alias("text")
        self._count += len(starts)
        texts = starts.drop("sentence", "new")
        self._last = texts.tail(1) if len(texts) else self._last
        return text, texts

    def _starts(self, rows: pl.DataFrame, watched: list[str]) -> pl.DataFrame:
        """Keep the rows that start a text. Attributes hold until the next `# newdoc`."""
        rows = pl.concat([self._last, rows], how="diagonal").with_columns(pl.col("new").fill_null(False))
        if not rows["new"].all():
            rows = rows.with_columns(pl.exclude("sentence", "new").forward_fill().over(pl.col("new").cum_sum()))
        changed = (pl.col(name).ne_missing(pl.col(name).shift()) for name in watched)
        return rows.filter(pl.any_horizontal("new", *changed), pl.col("sentence").is_not_null())


def _without_empty_documents(comments: pl.DataFrame) -> pl.DataFrame:
    """Drop the comments of a document that has no sentence, which would otherwise pass to the next."""
    marks = comments.with_row_index("row").filter(pl.col("key").is_in(_DOCUMENT))
    if not marks["sentence"].is_duplicated().any():
        return comments
    again = marks.filter(~pl.struct("sentence", "key").is_first_distinct()).unique("sentence", keep="last")
    first = pl.col("sentence").replace_strict(again["sentence"], again["row"], default=0)
    return comments.filter(pl.int_range(pl.len()) >= first)
