"""What a run needs to have counted."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.config.groups.families import DEFAULT_FAMILIES
from sparv_gramprof.core.files import digest
from sparv_gramprof.counting.phrases import phrases_among
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.lexicon.rules import Lexicon, chosen_targets
from sparv_gramprof.model.counts import DEPENDENT, DEPREL, FEATS, WORD


@dataclass(frozen=True)
class Plan:
    """Everything besides the tokens that counts depend on.

    Attributes:
        lexicon: What counts as one word.
        lemmas: The lemmas to count by name, or None for all.
        families: The feature families.
        attributes: Further token attributes.
        all_forms: Whether the forms of all tokens are counted, and not only those of `lemmas`. They show which texts
            are copies or parts of one work.
        phrases: The targets of several words, if there are any.
    """

    lexicon: Lexicon
    lemmas: list[str] | None
    families: list[str]
    attributes: list[str]
    all_forms: bool
    phrases: list[str] | None = None

    @classmethod
    def of(cls, runs: Sequence[Options]) -> Self:
        """Plan counts that serve several sets of options, the first of which says what a word is."""
        lexicon = Lexicon.of(runs[0])
        lemmas: set[str] = set()
        for setting in dict.fromkeys(run.targets for run in runs if run.targets is not None):
            lemmas.update(lexicon.candidates(chosen_targets(setting))["lemma"])
        attributes = {name for run in runs for name in run.attributes}
        if taken := attributes & {FEATS, DEPREL, DEPENDENT, WORD}:
            raise ConfigError(f"sparv_gramprof.attributes: '{min(taken)}' is counted already.", hint="Remove it.")
        # The default families are counted under every method, so that a change of method counts nothing again.
        families = {family for run in runs for family in run.counted_families}
        families.update(() if "families" in runs[0].given else DEFAULT_FAMILIES)
        all_words = any(run.targets is None for run in runs)
        return cls(
            lexicon,
            None if all_words else sorted(lemmas),
            sorted(families | {"morphology"}),
            sorted(attributes),
            all_words or any(run.labels == "test" for run in runs),
            phrases_among(lemmas) or None,
        )

    @cached_property
    def wanted(self) -> pl.Series | None:
        """The lemmas as a column."""
        return None if self.lemmas is None else pl.Series(self.lemmas, dtype=pl.String)

    @cached_property
    def key(self) -> str:
        """The key under which the cache keeps the plan's counts."""
        return digest(self.settings)

    @property
    def settings(self) -> dict[str, Any]:
        """The plan as it is kept with the counts."""
        return asdict(self)
