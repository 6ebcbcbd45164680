"""Options that say what a profile is made of."""

from dataclasses import dataclass
from typing import Any, Literal

from sparv_gramprof.options.declare import option

Family = Literal["morphology", "syntax", "dependent"]
DEFAULT_FAMILIES: tuple[Family, ...] = ("morphology", "syntax", "dependent")


@dataclass(frozen=True, kw_only=True)
class FamilyOptions:
    """Profiles."""

    families: tuple[Family, ...] = option(DEFAULT_FAMILIES, "The kinds of evidence in a profile.")
    attributes: tuple[str, ...] = option((), "Further token attributes, each profiled as a category of its own.")
    morphology: Literal["categories", "features", "bundles"] = option(
        "categories", "Compare morphology per category, as one vector of features, or as one vector of whole bundles."
    )
    categories: tuple[str, ...] = option((), "Score only these categories, such as Number and deprel.")
    exclude_categories: tuple[str, ...] = option((), "Categories that are not scored.")
    relations: Literal["full", "universal", "groups"] | dict[str, Any] = option(
        "full",
        "Dependency relations as they are, without subtypes, in the groups of Universal Dependencies, or in your own "
        "groups: a mapping from a name to a list of relations.",
    )
