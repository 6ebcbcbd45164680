"""The annotations that put results on tokens, and how Korp shows them."""

from typing import Any

DESCRIPTIONS = {
    "score": "How much the grammar of the token's lemma changed",
    "status": "Whether the token's lemma changed, is new or was lost",
    "category": "The category in which the token's lemma changed most",
    "head_word": "The lemma and part of speech of the token's head, by which queries find a word's dependents",
}
_STATUSES = {
    "changed": {"eng": "changed", "swe": "förändrat"},
    "new": {"eng": "new", "swe": "nytt"},
    "lost": {"eng": "lost", "swe": "försvunnet"},
    "artefact": {"eng": "artefact", "swe": "artefakt"},
    "stable": {"eng": "stable", "swe": "stabilt"},
    "no_evidence": {"eng": "no evidence of change", "swe": "ingen påvisad förändring"},
    "not_examined": {"eng": "not examined", "swe": "inte undersökt"},
    "too_rare": {"eng": "too rare", "swe": "för ovanligt"},
}
DEFINITIONS: dict[str, dict[str, Any]] = {
    "score": {"label": {"eng": "grammatical change: score", "swe": "grammatisk förändring: värde"}},
    "status": {
        "label": {"eng": "grammatical change: status", "swe": "grammatisk förändring: status"},
        "extended_component": "datasetSelect",
        "dataset": list(_STATUSES),
        "translation": _STATUSES,
    },
    "category": {"label": {"eng": "grammatical change: category", "swe": "grammatisk förändring: kategori"}},
    "head_word": {"label": {"eng": "head word", "swe": "huvudord"}},
}
"""Their entries in `korp.annotation_definitions`."""
