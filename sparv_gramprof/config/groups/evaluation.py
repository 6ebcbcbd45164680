"""Options for experiments and their evaluation."""

from dataclasses import dataclass
from typing import Any, Literal

from sparv_gramprof.config.declare import group, option, section


@dataclass(frozen=True, kw_only=True)
class GoldOptions:
    """Gold labels."""

    graded: str | dict[str, Any] | None = option(
        None,
        "A file with a word and its degree of change on each line, or a mapping from pairs of periods, written "
        "`corpus1 to corpus2`, to such files.",
        file=True,
    )
    binary: str | dict[str, Any] | None = option(
        None, "The same with 1 for a word that changed and 0 for one that did not.", file=True
    )
    reversed: bool = option(False, "Higher values in `gold.graded` mean less change, as in RuShiftEval.")
    unscored: Literal["zero", "omit"] = option(
        "zero", "A gold word that is listed without a score counts as unchanged with score 0, or is left out."
    )
    resamples: int = option(1000, "Bootstrap samples behind each interval.", minimum=100, maximum=100_000)


@group
class EvaluationOptions:
    """Experiments."""

    gold: GoldOptions = section(GoldOptions)
    experiments: dict[str, Any] | None = option(
        None,
        "Variants to run on the same counts: a mapping from a name to the options that differ. Under `grid`, each "
        "option takes a list of values, and every combination is run.",
    )
    profiles_json: bool | None = option(
        None, "Also export the counts as `corpusN_morph.json` and the like. Without it, only if there are targets."
    )
