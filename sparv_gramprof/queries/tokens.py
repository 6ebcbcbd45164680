"""Testing all the tokens of some sentences at once."""

from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Bools, Coded, Ints
from sparv_gramprof.errors import suggest
from sparv_gramprof.queries.grammar import QueryError
from sparv_gramprof.queries.syntax import AllOf, AnyOf, Governs, Has, Not, Test

SYNONYMS = {"word": "form", "upos": "pos", "ufeats": "feats", "baseform": "lemma"}
"""Other names of the attributes, in CQP, Grew and Sparv."""
MAX_STEPS_PER_TOKEN = 30
_STEPS_ALWAYS_ALLOWED = 1_000_000


class Tokens:
    """Whole sentences, as coded columns. A test is run once for each distinct value, and never for each token.

    Args:
        starts: The row of each sentence's first token, and last the number of tokens.
        attributes: The names of the columns.
        column: Returns a column.
        heads: Returns the row of each token's head, or -1.
    """

    def __init__(
        self, starts: Ints, attributes: Collection[str], column: Callable[[str], Coded], heads: Callable[[], Ints]
    ) -> None:
        self.starts = starts.astype(np.int64)
        self._attributes, self._column, self._heads = attributes, column, heads
        self._columns: dict[str, Coded] = {}
        self._passing: dict[Test, Bools] = {}

    def __len__(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def sentence(self) -> Ints:
        """Each token's sentence."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    @cached_property
    def heads(self) -> Ints:
        """The row of each token's head, or -1."""
        return self._heads()

    def attribute(self, name: str) -> Coded:
        """Return an attribute, with its values composed."""
        known = name if name in self._attributes else SYNONYMS.get(name, name)
        if known not in self._attributes:
            hint = suggest(name, {"word", *self._attributes})
            raise QueryError(
                f"the tokens have no attribute '{name}'.",
                hint=f"{hint} Name further token attributes under `attributes`. A morphological feature starts with "
                'a capital: [feats contains "Tense=Past"] in CQP, and [Tense=Past] in Grew.',
            )
        if known not in self._columns:
            codes, values = self._column(known)
            self._columns[known] = Coded(codes, values.str.normalize("NFC"))
        return self._columns[known]

    def feature(self, name: str) -> Coded:
        """Return an attribute or a morphological feature, null where a token lacks it."""
        if name in self._attributes or not name[0].isupper():
            return self.attribute(name)
        codes, bundles = self.attribute("feats")
        # Grew writes the layered feature Number[psor] as Number__psor.
        written = pl.escape_regex(name.replace("__", "[") + "]" if "__" in name else name)
        return Coded(codes, bundles.str.extract(rf"(?:^|\|){written}=([^|]*)"))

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
                result[self.heads[self._run(test.test) & (self.heads >= 0)]] = True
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
