"""Testing all the tokens of some sentences at once."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Coded
from sparv_gramprof.errors import suggest
from sparv_gramprof.model.shards import Shard, StoredShard
from sparv_gramprof.queries.grammar import QueryError
from sparv_gramprof.queries.syntax import AllOf, AnyOf, Governs, Has, Not, Test

SYNONYMS = {"word": "form", "upos": "pos", "ufeats": "feats", "baseform": "lemma"}
"""Other names of the attributes, in CQP, Grew and Sparv."""
MAX_STEPS_PER_TOKEN = 8
_STEPS_ALWAYS_ALLOWED = 1_000_000


class Tokens:
    """The tokens of a shard, as queries see them. A test is run once for each distinct value, never for each token.

    Args:
        shard: The tokens.
        is_elsewhere: Tells whether another shard of the corpus has an attribute. Then its lack here is no error.
    """

    def __init__(self, shard: Shard, is_elsewhere: Callable[[str], bool] = lambda name: False) -> None:
        self.shard = shard
        self._is_elsewhere = is_elsewhere
        self._columns: dict[str, Coded] = {}
        self._passing: dict[Test, Bools] = {}

    def __len__(self) -> int:
        return len(self.shard)

    def attribute(self, name: str) -> Coded:
        """Return an attribute, with its values composed."""
        known = SYNONYMS.get(name, name)
        if not (self.shard.has(known) or self._is_elsewhere(known)):
            hint = suggest(name, {"word", *self.shard.names})
            raise QueryError(
                f"the tokens have no attribute '{name}'.",
                hint=f"{hint} A morphological feature is written like "
                '[feats contains "Tense=Past"] in CQP, and like [Tense=Past] in Grew.',
            )
        if known not in self._columns:
            codes, values = self.shard.column(known, required=False)
            self._columns[known] = Coded(codes, values.str.normalize("NFC"))
        return self._columns[known]

    def feature(self, name: str) -> Coded:
        """Return an attribute or a morphological feature, null where a token lacks it."""
        if not name[0].isupper():
            return self.attribute(name)
        codes, bundles = self.attribute("feats")
        # Grew writes the layered feature Number[psor] as Number__psor.
        written = pl.escape_regex(name.replace("__", "[") + "]" if "__" in name else name)
        values = bundles.str.extract(rf"(?:^|\|){written}=([^|]*)")
        if values.count():
            return Coded(codes, values)
        if len(meant := bundles.str.extract(rf"(?i)(?:^|\|)({written})=").drop_nulls()):
            raise QueryError(f"the tokens have no feature '{name}'.", hint=f"Did you mean '{meant[0]}'?")
        # As in Grew, the keys of CoNLL-U's MISC are features too.
        return self.shard.column(name, required=False)

    def passing(self, test: Test) -> Bools:
        """Tell which tokens pass a test."""
        if test not in self._passing:
            self._passing[test] = self._run(test)
        return self._passing[test]

    def afford(self, steps: int) -> None:
        """Refuse to go on with a query that needs this many partial matches at once."""
        if steps > MAX_STEPS_PER_TOKEN * len(self) + _STEPS_ALWAYS_ALLOWED:
            raise QueryError(
                f"the query would have to try {steps:,} combinations in {len(self):,} tokens.",
                hint="Narrow it: give each token or node a condition, join the nodes by edges, or shorten the gaps.",
            )

    def _run(self, test: Test) -> Bools:
        match test:
            case Not():
                return ~self._run(test.test)
            case AllOf() | AnyOf():
                result = np.full(len(self), isinstance(test, AllOf))
                for each in test.tests:
                    (np.logical_and if isinstance(test, AllOf) else np.logical_or)(result, self._run(each), out=result)
                return result
            case Governs():
                result = np.zeros(len(self), bool)
                result[self.shard.head[self._run(test.test) & (self.shard.head >= 0)]] = True
                return result
        codes, values = self.feature(test.name) if test.reading == "feature" else self.attribute(test.name)
        return _fits(test, values).to_numpy()[codes]


def _fits(test: Has, values: pl.Series) -> pl.Series:
    """Tell which values pass a test."""
    pattern = f"^(?{'i' * test.ignore_case}:{test.pattern})$"
    values = values if test.reading == "feature" else values.fill_null("_")
    is_set = values.str.starts_with("|") & values.str.ends_with("|") & (values.str.len_bytes() > 2)
    # A token with Sparv's set of lemmas, |ta|ta upp|, has each of them as its lemma.
    by_member = test.reading == "member" or (SYNONYMS.get(test.name, test.name) == "lemma" and is_set.any())
    if by_member:
        members = values.str.strip_chars("|").str.split("|")
        fits = members.list.eval(pl.element().str.contains(pattern)).list.any()
        if test.reading == "member":
            return fits & (values != "_") & (values != "|")
        return ((fits & is_set) | values.str.contains(pattern)).fill_null(False)
    fits = values.str.contains(pattern)
    if is_set.any():
        fits |= is_set & values.str.strip_chars("|").str.contains(pattern)
    return fits.fill_null(False)


def attribute_finder(shards: Iterable[StoredShard]) -> Callable[[str], bool]:
    """Return a function that tells whether any of some shards has an attribute."""
    return cache(lambda name: any(shard.open().has(name) for shard in shards))
