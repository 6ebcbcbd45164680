"""The lines of a run, page by page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

import numpy as np
import polars as pl

from sparv_gramprof.concordances.finder import Finder
from sparv_gramprof.concordances.index import Index
from sparv_gramprof.concordances.postings import PARTNER, PLACE
from sparv_gramprof.concordances.request import Request, Words, one_of
from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import WORD
from sparv_gramprof.model.shards import QUOTE, Shard
from sparv_gramprof.variables.definitions import Variable

CONTEXT = 100
"""The most words on each side of a hit. A line never goes beyond its sentence."""
RUN_AGAIN = "Run `sparv clean` and `sparv run sparv_gramprof:all` in the corpus directory."

_OF_TEXTS = ["period", "year", "file", "text"]
_OWN_COLUMNS = [*QUOTE, "match", "lemma", "pos", "feats", "deprel", "value", PARTNER, "variant", "group"]
_SORTED_WORDS = 3
_OPEN_SHARDS, _KEPT_REQUESTS = 32, 4
_LINES_AT_ONCE = 100_000


class Concordance:
    """The lines behind the counts of one run. It keeps the hits of the latest requests, so that paging is quick.

    Args:
        index: The run's index.
        changes: Its results, at least the rows about the words that will be asked for.
        notify: Told about a wait that happens once.

    Raises:
        GramprofError: If the run may not quote its corpus, or has no sentences.
    """

    def __init__(self, index: Index, changes: Changes, notify: Callable[[str], None] = lambda message: None) -> None:
        if not index.options.sentences:
            raise quoting_refused()
        if not (stored := index.counts.tokens.stored if index.counts.tokens else ()):
            raise InputError(
                "These results come from counts alone, so they have no sentences.",
                hint="Ask for the lines in the directory of a corpus that has sources, or in what `count` returned.",
            )
        self.index, self.changes, self._finder = index, changes, Finder(index, changes, notify)
        self._found = lru_cache(_KEPT_REQUESTS)(self._finder.find)
        self._listed = lru_cache(_KEPT_REQUESTS)(self._sampled_and_sorted)
        self._shard = lru_cache(_OPEN_SHARDS)(lambda number: stored[number].open())

    @cached_property
    def about_texts(self) -> pl.DataFrame:
        """Each text's `period`, `year`, `file`, name and attributes."""
        texts = self.index.texts
        table = texts.places.select("period", pl.col("year").fill_nan(None).floor().cast(pl.Int64), "file", "text")
        attributes = texts.described(but=("file", "text"))
        taken = {*table.columns, *_OWN_COLUMNS}
        return table.with_columns(
            each.alias(f"text_{each.name}") if each.name in taken else each for each in attributes
        )

    def prepare(self) -> None:
        """Do now what the first request would otherwise wait for."""
        with _reading():
            self._finder.prepare()

    def total(self, request: Request) -> int:
        """Return the number of hits, before any sample is drawn."""
        with _reading():
            return len(self._found(request.what, request.where))

    def hits(self, request: Request) -> pl.DataFrame:
        """Return the hits that are listed, in their order and without their sentences."""
        with _reading():
            return self._listed(request)

    def page(self, request: Request, start: int = 0, size: int | None = None) -> pl.DataFrame:
        """Return some of the lines."""
        hits = self.hits(request).slice(start, size)
        with _reading():
            quotes = self._by_shard(hits, lambda shard, first, last: shard.quote(first, last, CONTEXT), QUOTE)
            hits = hits.with_columns(self._partners(hits)) if PARTNER in hits.columns else hits
        texts = self.about_texts[hits["text"].to_numpy()]
        analysis, attributes = hits.drop(*PLACE, WORD, strict=False), texts.drop(_OF_TEXTS)
        return texts.select(_OF_TEXTS).with_columns(*quotes.rename({"form": "match"}), *analysis, *attributes)

    def pages(self, request: Request) -> Iterator[pl.DataFrame]:
        """Yield all the lines, in one or more pieces that fit in memory."""
        starts = range(0, max(len(self.hits(request)), 1), _LINES_AT_ONCE)
        return (self.page(request, start, _LINES_AT_ONCE) for start in starts)

    def as_tsv(self, request: Request) -> Iterator[str]:
        """Yield all the lines as the pieces of a table like the exported ones."""
        pages = enumerate(self.pages(request))
        return (lines.write_csv(separator="\t", include_header=not number) for number, lines in pages)

    def add_variable(self, variable: Variable, rows: pl.DataFrame) -> None:
        """Make a variable known, or replace the one of its name, given its rows of the table `variables`."""
        self._finder.add_variable(variable, rows)
        self._listed.cache_clear()
        self._found.cache_clear()

    def counted_words(self, lemma: str) -> list[tuple[str, str | None]]:
        """Return the words with a lemma as they were counted, whether or not the tables list them."""
        with _reading():
            return self._finder.counted_words(lemma)

    def limits(self, request: Request) -> list[str]:
        """Return sentences on why there may be fewer lines than the tables count, or than the corpus has."""
        counts, notes = self.index.counts, []
        assert counts.tokens is not None
        chosen = request.where.texts(self.index)
        if included := np.sum(chosen & (counts.texts["number"].to_numpy() >= len(counts.tokens.texts))):
            texts = f"{included:,} {'text' if included == 1 else 'texts'}"
            notes.append(f"The tables also count {texts} of included corpora, whose lines are not here.")
        if counts.texts["skipped"].sum() and not (isinstance(request.what, Words) and request.what.words):
            notes.append("The run read only the sentences that have a target, so no others were searched.")
        return notes

    def _sampled_and_sorted(self, request: Request) -> pl.DataFrame:
        """Return the hits in their order. A sample is drawn before they are sorted, so sorting does not change it."""
        hits = self._found(request.what, request.where)
        if request.sample is not None and request.sample < len(hits):
            seed = self.index.options.seed if request.seed is None else request.seed
            hits = hits[np.sort(np.random.default_rng(seed).choice(len(hits), request.sample, replace=False))]
        columns = [*hits.drop(*PLACE, WORD, strict=False).columns, *self.about_texts.columns]
        match one_of(request.sort, list(dict.fromkeys(["date", "left", "match", "right", *columns])), "column"):
            case "date" | "period" | "year":
                return hits.reverse() if request.descending else hits
            case "left" | "match" | "right" as side:
                key = self._words_at(hits, side)
            case column if column in self.about_texts.columns:
                key = self.about_texts[column].gather(hits["text"])
            case column:
                key = self._partners(hits) if column == PARTNER else hits[column]
        return hits.sort(key.str.to_lowercase(), descending=request.descending, nulls_last=True, maintain_order=True)

    def _partners(self, hits: pl.DataFrame) -> pl.Series:
        """Return the form of the other token that gave each hit its value, if one did."""
        others = hits.with_columns(token=pl.col("token") + pl.col(PARTNER).fill_null(0))
        forms = self._by_shard(others, lambda shard, first, _: shard.quote(first, context=0), QUOTE)["form"]
        return forms.set(hits[PARTNER].is_null(), None).alias(PARTNER)

    def _words_at(self, hits: pl.DataFrame, side: str) -> pl.Series:
        """Return what sorts hits by their own words or by their neighbours, the nearest first."""
        if side == "match" and WORD in hits.columns:
            return hits[WORD]

        def neighbours(shard: Shard, first: Ints, last: Ints) -> pl.DataFrame:
            (codes, forms), sentence = shard.column("form"), np.searchsorted(shard.starts, first, side="right")
            start, step, low, high = {
                "left": (first - 1, -1, shard.starts[sentence - 1], first),
                "match": (first, 1, first, last + 1),
                "right": (last + 1, 1, last + 1, shard.starts[sentence]),
            }[side]
            rows = [start + step * distance for distance in range(_SORTED_WORDS)]
            words = (
                forms.gather(codes.take(row, mode="clip")).set(pl.Series((row < low) | (row >= high)), "")
                for row in rows
            )
            return pl.select(key=pl.concat_str(words, separator=" ", ignore_nulls=True))

        return self._by_shard(hits, neighbours, pl.Schema({"key": pl.String}))["key"]

    def _by_shard(
        self, hits: pl.DataFrame, read: Callable[[Shard, Ints, Ints], pl.DataFrame], schema: pl.Schema
    ) -> pl.DataFrame:
        """Return a row for each hit, from a function of a shard and of the first and last tokens of its hits."""

        def in_shard(here: pl.DataFrame) -> pl.DataFrame:
            first, last = (here[name].to_numpy().astype(np.int64) for name in ("token", "last"))
            return read(self._shard(here["shard"][0]), first, last).with_columns(here["row"])

        found = list(ordered_map(in_shard, hits.select(PLACE).with_row_index("row").partition_by("shard")))
        return pl.concat(found).sort("row").drop("row") if found else schema.to_frame()


def quoting_refused() -> ConfigError:
    """Return the error for a corpus whose sentences may not be shown."""
    return ConfigError(
        "This corpus's sentences may not be quoted: it has `sentences: false`, or is protected in Korp.",
        hint="If they may be, set `sentences: true` under sparv_gramprof in the config, and run Sparv again.",
    )


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (OSError, pl.exceptions.ComputeError):
        raise InputError(
            "The token store has been replaced or damaged since these results were made.",
            hint=f"If Sparv has run since, start this command again. If not: {RUN_AGAIN}",
        ) from None
