"""Options for experiments and their evaluation."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class EvaluationOptions:
    """Experiments."""
