"""The lines of a run, page by page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

import numpy as np
import polars as pl

from sparv_gramprof.concordances.hits import PLACE, query_hits, with_values, word_hits
from sparv_gramprof.concordances.index import Index
from sparv_gramprof.concordances.postings import Postings
from sparv_gramprof.concordances.request import Matches, Request, Search, Where, Words, one_of
from sparv_gramprof.core.arrays import Bools, Ints
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.errors import ConfigError, GramprofError, InputError
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import WORD
from sparv_gramprof.model.shards import QUOTE, Shard
from sparv_gramprof.model.variables import NO_VARIANT, SEVERAL
from sparv_gramprof.queries.grammar import QueryError
from sparv_gramprof.queries.matching import find
from sparv_gramprof.queries.parsing import parse
from sparv_gramprof.queries.tokens import Tokens
from sparv_gramprof.variables.coding import coded_matches
from sparv_gramprof.variables.definitions import Variable, read_variables
from sparv_gramprof.variables.texts import pooled

CONTEXT = 100
"""The most words on each side of a hit. A line never goes beyond its sentence."""
RUN_AGAIN = "Run `sparv clean` and `sparv run sparv_gramprof:all` in the corpus directory."

_OWN_COLUMNS = [*QUOTE, "match", "lemma", "pos", "feats", "deprel", "value", "partner", "variant", "group"]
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
        if not (index.counts.tokens and index.counts.tokens.stored):
            raise InputError(
                "These results come from counts alone, so they have no sentences.",
                hint="Ask for the lines in the directory of a corpus that has sources, or in what `count` returned.",
            )
        self.index, self.changes, self._notify = index, changes, notify
        self.hits = lru_cache(_KEPT_REQUESTS)(self._hits)
        self._found = lru_cache(_KEPT_REQUESTS)(self._find)
        self._shard = lru_cache(_OPEN_SHARDS)(self._open)
        self._variables: dict[str, tuple[Variable, list[str]]] = {}
        for variable in read_variables(index.options):
            self.add_variable(variable, changes["variables"].filter(variable=variable.name))

    @cached_property
    def postings(self) -> Postings:
        """The tokens by word."""
        return Postings(self.index, self._notify)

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
            _ = self.postings, self.about_texts, self._texts_by_shard

    def total(self, request: Request) -> int:
        """Return the number of hits, before any sample is drawn."""
        with _reading():
            return len(self._found(request.what, request.where))

    def page(self, request: Request, start: int = 0, size: int | None = None) -> pl.DataFrame:
        """Return some of the lines."""
        with _reading():
            hits = self.hits(request).slice(start, size)
            quotes = self._by_shard(hits, lambda shard, first, last: shard.quote(first, last, CONTEXT), QUOTE)
        texts = self.about_texts[hits["text"].to_numpy()]
        lines = texts[:, :4].with_columns(*quotes.rename({"form": "match"}), *hits.drop(*PLACE, WORD, strict=False))
        return lines.with_columns(*texts[:, 4:])

    def pages(self, request: Request) -> Iterator[pl.DataFrame]:
        """Yield all the lines, in one or more pieces that fit in memory."""
        with _reading():
            lines = len(self.hits(request))
        return (self.page(request, start, _LINES_AT_ONCE) for start in range(0, max(lines, 1), _LINES_AT_ONCE))

    def as_tsv(self, request: Request) -> Iterator[str]:
        """Yield all the lines as the pieces of a table like the exported ones."""
        pages = enumerate(self.pages(request))
        return (lines.write_csv(separator="\t", include_header=not number) for number, lines in pages)

    def add_variable(self, variable: Variable, rows: pl.DataFrame) -> None:
        """Make a variable known, or replace the one of its name, given its rows of the table `variables`."""
        self._variables[variable.name] = variable, rows["group"].drop_nulls().unique().to_list()
        self.hits.cache_clear()
        self._found.cache_clear()

    def unlisted(self, lemma: str) -> list[tuple[str, str | None]]:
        """Return the words with a lemma as they were counted, whether or not the tables list them."""
        with _reading():
            tokens = self.postings.scan(range(len(self._texts_by_shard))).filter(counted_lemma=lemma)
            return tokens.select("counted_lemma", "counted_pos").unique().sort("counted_pos").collect().rows()

    def limits(self, request: Request) -> list[str]:
        """Return sentences on why there may be fewer lines than the tables count, or than the corpus has."""
        counts, notes = self.index.counts, []
        assert counts.tokens is not None
        chosen = request.where.texts(self.index)
        if included := np.sum(chosen & (counts.texts["number"].to_numpy() >= len(counts.tokens.texts))):
            notes.append(f"The tables also count {included:,} texts of included corpora, whose lines are not here.")
        if counts.texts["skipped"].sum() and not (isinstance(request.what, Words) and request.what.words):
            notes.append("The run read only the sentences that have a target, so no others were searched.")
        return notes

    def _hits(self, request: Request) -> pl.DataFrame:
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
                key = hits[column]
        return hits.sort(key.str.to_lowercase(), descending=request.descending, nulls_last=True, maintain_order=True)

    def _find(self, what: Words | Matches | Search, where: Where) -> pl.DataFrame:
        """Return the hits by date, and within a date as they stand in the corpus."""
        texts = where.texts(self.index)
        # With no shard to search, the first still gives the columns.
        shards = [number for number, rows in enumerate(self._texts_by_shard) if texts[rows].any()] or [0]
        if isinstance(what, Words):
            hits = word_hits(self.index, self.postings, shards, texts, what)
            hits = hits if what.value is None else with_values(hits, self.index, what, self.changes["profiles"])
        elif isinstance(what, Matches):
            hits = self._of_variable(what, shards, texts)
        else:
            hits = self._of_query(what.query, shards, texts)
        timeline = self.index.texts.design.timeline
        by_date = np.argsort(np.lexsort((timeline.time, timeline.period)))
        return hits.sort(pl.Series("order", by_date[hits["text"].to_numpy()]), pl.exclude("text"))

    def _of_variable(self, wanted: Matches, shards: list[int], texts: Bools) -> pl.DataFrame:
        variable, groups = self._variables[one_of(wanted.variable, list(self._variables), "variable")]
        columns = ["first", "last", variable.variant_names(), "group"]
        hits = query_hits(self.index, shards, texts, lambda tokens: coded_matches(variable, tokens).select(columns))
        if variable.by_text:
            attribute = self.index.texts.attribute(variable.by_text, variable.by_key)
            hits = hits.with_columns(group=attribute.gather(hits["text"]))
        if wanted.variant is not None:
            hits = hits.filter(variant=one_of(wanted.variant, [*variable.variants, NO_VARIANT, SEVERAL], "variant"))
        if wanted.group is not None:
            hits = hits.filter(pooled(groups) == one_of(wanted.group, groups, "group"))
        return hits.select(*PLACE, "variant", *["group"] * bool(groups))

    def _of_query(self, text: str, shards: list[int], texts: Bools) -> pl.DataFrame:
        def match(tokens: Tokens) -> pl.DataFrame:
            found = find(query, tokens)
            return pl.DataFrame({"first": found.first, "last": found.last})

        try:
            query = parse(text)
            return query_hits(self.index, shards, texts, match).select(PLACE)
        except QueryError as error:
            raise GramprofError(f"In the query: {error}") from None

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

    def _open(self, number: int) -> Shard:
        assert self.index.counts.tokens is not None
        return self.index.counts.tokens.stored[number].open()

    @cached_property
    def _texts_by_shard(self) -> list[Ints]:
        return list(ordered_map(lambda shard: shard.sentences["text"].unique().to_numpy(), self.index.counts.shards()))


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
