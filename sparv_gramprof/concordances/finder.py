"""Finding the hits of a word, a variable or a query."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from sparv_gramprof.concordances.index import Index
from sparv_gramprof.concordances.postings import PLACE, Postings
from sparv_gramprof.concordances.request import Matches, Search, Where, Words, one_of
from sparv_gramprof.concordances.words import word_hits
from sparv_gramprof.core.arrays import Ints
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.shards import Shard
from sparv_gramprof.model.variables import NO_VARIANT, SEVERAL
from sparv_gramprof.queries.grammar import QueryError
from sparv_gramprof.queries.matching import find
from sparv_gramprof.queries.parsing import parse
from sparv_gramprof.queries.tokens import Tokens, attribute_finder
from sparv_gramprof.variables.coding import coded_matches
from sparv_gramprof.variables.definitions import Variable, read_variables
from sparv_gramprof.variables.texts import pooled

_MOST_KEPT_MATCHES = 3_000_000


class _Known(NamedTuple):
    """A variable, its rows of the table `variables`, and all its matches if they are kept in memory."""

    variable: Variable
    rows: pl.DataFrame
    matches: pl.DataFrame | None = None


class Finder:
    """Searches the token store of one run. The arguments are those of `Concordance`."""

    def __init__(self, index: Index, changes: Changes, notify: Callable[[str], None]) -> None:
        self._index, self._changes, self._notify = index, changes, notify
        self._variables: dict[str, _Known] = {}
        for variable in read_variables(index.options):
            self.add_variable(variable, changes["variables"].filter(variable=variable.name))

    def add_variable(self, variable: Variable, rows: pl.DataFrame) -> None:
        """Make a variable known, or replace the one of its name, given its rows of the table `variables`."""
        self._variables[variable.name] = _Known(variable, rows)

    def prepare(self) -> None:
        """Sort the tokens by word, and find the matches of the variables unless they are too many to keep."""
        _ = self._postings, self._texts_by_shard
        for name, known in self._variables.items():
            if known.rows.filter(pl.col("group").is_null())["count"].sum() <= _MOST_KEPT_MATCHES:
                self._variables[name] = known._replace(matches=self._matches(known.variable, self._all_shards))

    def find(self, what: Words | Matches | Search, where: Where) -> pl.DataFrame:
        """Return the `PLACE` of each hit and what else is known of it, by date and then as they stand in the corpus."""
        texts = where.texts(self._index)
        # With no shard to search, the first still gives the columns.
        shards = [number for number, rows in enumerate(self._texts_by_shard) if texts[rows].any()] or [0]
        if isinstance(what, Words):
            hits = word_hits(what, texts, shards, self._postings, self._index, self._changes)
        else:
            hits = self._of_variable(what, shards) if isinstance(what, Matches) else self._of_query(what.query, shards)
            hits = hits.filter(texts[hits["text"].to_numpy()])
        timeline = self._index.texts.design.timeline
        by_date = np.argsort(np.lexsort((timeline.time, timeline.period)))
        order = pl.Series("order", by_date[hits["text"].to_numpy()])
        # Hits on the same token need a fixed order too, or a seed would not always draw the same sample.
        return hits.sort(order, "shard", "token", "last", "^(value|partner|variant|group)$")

    def counted_words(self, lemma: str) -> list[tuple[str, str | None]]:
        """Return the words with a lemma as they were counted, whether or not the tables list them."""
        tokens = self._postings.scan(self._all_shards).filter(counted_lemma=lemma)
        return tokens.select("counted_lemma", "counted_pos").unique().sort("counted_pos").collect().rows()

    def _of_variable(self, wanted: Matches, shards: list[int]) -> pl.DataFrame:
        variable, rows, kept = self._variables[one_of(wanted.variable, list(self._variables), "variable")]
        hits, groups = self._matches(variable, shards) if kept is None else kept, rows["group"].drop_nulls().to_list()
        if wanted.variant is not None:
            hits = hits.filter(variant=one_of(wanted.variant, [*variable.variants, NO_VARIANT, SEVERAL], "variant"))
        if wanted.group is not None:
            hits = hits.filter(pooled(groups) == one_of(wanted.group, sorted(set(groups)), "group"))
        return hits.select(*PLACE, "variant", *["group"] * bool(groups))

    def _matches(self, variable: Variable, shards: Collection[int]) -> pl.DataFrame:
        columns = ["first", "last", variable.variant_names(), "group"]
        hits = self._search(shards, lambda tokens: coded_matches(variable, tokens).select(columns))
        if not variable.by_text:
            return hits
        attribute = self._index.texts.attribute(variable.by_text, variable.by_key)
        return hits.with_columns(group=attribute.gather(hits["text"]))

    def _of_query(self, text: str, shards: list[int]) -> pl.DataFrame:
        def match(tokens: Tokens) -> pl.DataFrame:
            found = find(query, tokens)
            return pl.DataFrame({"first": found.first, "last": found.last})

        try:
            query = parse(text)
            return self._search(shards, match).select(PLACE)
        except QueryError as error:
            raise GramprofError(f"In the query: {error}") from None

    def _search(self, shards: Collection[int], match: Callable[[Tokens], pl.DataFrame]) -> pl.DataFrame:
        """Return the matches in some shards. `match` gives those of one: `first`, `last`, and any other columns."""
        counts = self._index.counts
        is_attribute = attribute_finder(counts.tokens.stored if counts.tokens else ())

        def in_shard(numbered: tuple[int, Shard]) -> pl.DataFrame:
            number, shard = numbered
            found = match(Tokens(shard, is_attribute)).rename({"first": "token"})
            found = found.with_columns(shard=number, text=shard.text[found["token"].to_numpy()])
            return found.cast(dict.fromkeys(PLACE, pl.Int32))

        return pl.concat(ordered_map(in_shard, (each for each in enumerate(counts.shards()) if each[0] in shards)))

    @cached_property
    def _postings(self) -> Postings:
        return Postings(self._index, self._notify)

    @cached_property
    def _texts_by_shard(self) -> list[Ints]:
        shards = self._index.counts.shards()
        return list(ordered_map(lambda shard: shard.sentences["text"].unique().to_numpy(), shards))

    @property
    def _all_shards(self) -> range:
        return range(len(self._texts_by_shard))
