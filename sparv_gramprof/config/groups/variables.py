"""Options that ask about constructions, and about groups of texts."""

from typing import Any

from sparv_gramprof.config.declare import group, option


@group
class VariableOptions:
    """Variables."""

    variables: dict[str, Any] | None = option(
        None,
        "Constructions to follow over time: a mapping from a name to its `variants`, and perhaps a `context` and a "
        "`by`. A variant is a word form, a phrase, a CQP query, a Grew request, or a list of them.",
    )
    by: str | None = option(
        None, "A text attribute, such as genre. Each finding and each variable gets a curve for each of its values."
    )
