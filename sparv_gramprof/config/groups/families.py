"""Options that say what a profile is made of."""

from typing import Any, Literal

from sparv_gramprof.config.declare import group, option

Family = Literal["morphology", "syntax", "dependent", "form", "crossed", "construction", "function", "filler"]
DEFAULT_FAMILIES: tuple[Family, ...] = ("morphology", "syntax", "dependent")


@group
class FamilyOptions:
    """Profiles."""

    families: tuple[Family, ...] = option(DEFAULT_FAMILIES, "The kinds of evidence in a profile.")
    attributes: tuple[str, ...] = option((), "Further token attributes, each profiled as a category of its own.")
    morphology: Literal["categories", "features", "bundles"] = option(
        "categories", "Compare morphology per category, as one vector of features, or as one vector of whole bundles."
    )
    categories: tuple[str, ...] = option((), "Score only these categories, such as Number and deprel.")
    exclude_categories: tuple[str, ...] = option((), "Categories that are not scored.")
    crossed: tuple[str, ...] = option(
        (),
        "Morphological categories to cross, each written like Number+Definite. This turns on the family `crossed`, "
        "which otherwise takes Number+Definite, Number+Case, Tense+Mood and Tense+Voice.",
    )
    fillers: Literal["content", "all"] = option("content", "The words that count as fillers: content words, or all.")
    max_values: int = option(25, "Most fillers of a slot, or forms of a paradigm cell, that are told apart.", minimum=1)
    rare_values: Literal["pool", "drop"] = option(
        "pool", "The remaining fillers and forms count as one value, `(other)`, or not at all."
    )
    relations: Literal["full", "universal", "groups"] | dict[str, Any] = option(
        "full",
        "Dependency relations as they are, without subtypes, in the groups of Universal Dependencies, or in your own "
        "groups: a mapping from a name to a list of relations.",
    )

    @property
    def counted_families(self) -> set[str]:
        """The families that must have been counted. Crossed categories follow from the morphology."""
        needs_function_words = "filler" in self.families and self.fillers == "all"
        return {*self.families, *(["function"] if needs_function_words else [])} - {"crossed"}
