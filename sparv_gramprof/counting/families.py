"""Feature families: what is observed about a token."""

from collections.abc import Callable, Iterator, Sequence

from sparv_gramprof.core.arrays import Coded, recode
from sparv_gramprof.core.strings import folded
from sparv_gramprof.counting import constructions, slots
from sparv_gramprof.counting.observed import Observed, observed, observed_within
from sparv_gramprof.counting.view import View
from sparv_gramprof.lexicon.rules import without_scores
from sparv_gramprof.model.counts import DEPENDENT, DEPREL, FEATS, FILLER, FORM, FUNCTION, WORD


def word_forms(view: View, *, of_all_words: bool) -> Observed:
    """Observe the word forms behind each lemma that is counted by name, or those of all tokens."""
    return observed(WORD, view.shard.column("form"), None if of_all_words else view.named)


def _syntax(view: View) -> Observed:
    return observed(DEPREL, view.shard.column("deprel"))


def _dependent(view: View) -> Observed:
    dependent, head = view.shard.arcs
    return observed(DEPENDENT, view.shard.column("deprel"), dependent, head)._replace(partners=dependent)


def _attribute(view: View, name: str) -> Observed:
    """Observe a further token attribute. A set is one value, whatever its order and scores. The empty set is none."""
    column = view.shard.column(name, required=False)
    values = without_scores(column.values).replace("|", None)
    ordered = "|" + values.str.strip_chars("|").str.split("|").list.unique().list.sort().list.join("|") + "|"
    is_set = (values.str.starts_with("|") & values.str.ends_with("|")).fill_null(False)
    return observed(name, recode(column, ordered.zip_with(is_set, values)))


def _form(view: View) -> Observed:
    """Observe a token's form, in lower case, within its cell of the paradigm."""
    cells, forms = view.shard.column("feats"), view.shard.column("form")
    forms = recode(forms, folded(forms.values))
    cells, forms = (Coded(column.codes[view.named], column.values) for column in (cells, forms))
    return observed_within(FORM, cells, forms, view.named)


FAMILIES: dict[str, Sequence[Callable[[View], Observed]]] = {
    "syntax": [_syntax],
    "dependent": [_dependent],
    FORM: [_form],
    "construction": [constructions.preposition, constructions.frame, constructions.position],
    FUNCTION: [slots.function_words],
    FILLER: [slots.fillers],
}


def family_of(category: str) -> str:
    """Return the family that counts a category. That of a further attribute has the attribute's name."""
    return {FEATS: "morphology", DEPREL: "syntax"}.get(category, category.partition(":")[0])


def observe(view: View, families: Sequence[str], attributes: Sequence[str]) -> Iterator[Observed]:
    """Yield all observations that are asked for. Morphology is always counted, since it gives the frequencies."""
    yield observed(FEATS, view.shard.column("feats"))
    yield from (observer(view) for family in families for observer in FAMILIES.get(family, ()))
    yield from (_attribute(view, name) for name in attributes)
