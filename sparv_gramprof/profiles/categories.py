"""From what was counted to the categories and values that are scored."""

from collections.abc import Iterator

import polars as pl

from sparv_gramprof.config.groups.families import FamilyOptions
from sparv_gramprof.config.stages import ProfileSettings
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.model.counts import DEPENDENT, DEPREL, FEATS, FILLER, FUNCTION, NO_FEATS, WORD
from sparv_gramprof.profiles.crossing import crossings
from sparv_gramprof.profiles.relations import relation_groups

MORPHOLOGY, SYNTAX = "morphology", "syntax"


def derive_labels(labels: pl.DataFrame, options: ProfileSettings) -> pl.DataFrame:
    """Return the `family`, `category` and `value` that each counted `label` adds to: none, one or several."""
    labels = labels.with_row_index("label")
    bundles = labels.filter(pl.col("category") == FEATS).select("label", "value")
    rows = [(label, MORPHOLOGY, *derived) for label, bundle in bundles.rows() for derived in _features(bundle, options)]
    schema = {"label": pl.UInt32, "family": pl.String, "category": pl.String, "value": pl.String}
    features = {label: dict(_split(bundle)) for label, bundle in bundles.rows()}
    others = _other_labels(labels.filter(~pl.col("category").is_in([FEATS, WORD])), options)
    others = pl.concat([others, pl.DataFrame(crossings(features, options), schema, orient="row")])
    derived = pl.concat([pl.DataFrame(rows, schema, orient="row"), others.filter(_is_scored(options))])
    for name in options.categories:
        if name not in derived["category"] and name not in (known := category_names(labels, options)):
            raise ConfigError(f"sparv_gramprof.categories: the corpus has no '{name}'.", hint=suggest(name, known))
    return derived.filter(pl.col("family").is_in(options.scored_families))


def category_names(labels: pl.DataFrame, options: FamilyOptions) -> set[str]:
    """Return the categories that counted labels give, whether they are scored or not."""
    features = dict(enumerate(dict(_split(bundle)) for bundle in labels.filter(category=FEATS)["value"]))
    others = (_named(name, options)[1] for name in labels["category"].unique() if name not in (FEATS, WORD))
    crossed = (category for _, _, category, _ in crossings(features, options))
    return {*others, *crossed, *(name for bundle in features.values() for name in bundle)}


def _other_labels(labels: pl.DataFrame, options: FamilyOptions) -> pl.DataFrame:
    """Give the labels besides morphology their family, and group their relations."""
    category, value = pl.col("category"), pl.col("value")
    is_relation = category.is_in([DEPREL, DEPENDENT])
    groups = relation_groups(labels.filter(is_relation)["value"].unique(), options.relations)
    named = [(counted, *_named(counted, options)) for counted in labels["category"].unique()]
    names = pl.DataFrame(named, dict.fromkeys(["category", "family", "name"], pl.String), orient="row")
    return labels.join(names, on="category", maintain_order="left").select(
        "label", "family", category="name", value=pl.when(is_relation).then(value.replace(groups)).otherwise(value)
    )


def _named(category: str, options: FamilyOptions) -> tuple[str, str]:
    """Return the family of a counted category, and the name under which it is scored."""
    if category in options.attributes:
        return category, category
    family, _, slot = category.partition(":")
    if family not in (FILLER, FUNCTION):
        return SYNTAX if family == DEPREL else family, category
    if family == FUNCTION and options.fillers != "all":
        return family, family
    relation = slot.removesuffix("-of")
    group = relation_groups([relation], options.relations).get(relation, relation)
    return FILLER, f"{FILLER}:{group}{slot.removeprefix(relation)}"


def _is_scored(options: FamilyOptions) -> pl.Expr:
    category = pl.col("category")
    included = category.is_in(options.categories) if options.categories else pl.lit(True)
    return included & ~category.is_in(options.exclude_categories)


def _split(bundle: str) -> Iterator[tuple[str, str]]:
    for feature in bundle.split("|") if bundle != NO_FEATS else ():
        name, _, value = feature.partition("=")
        yield name, value or "Yes"


def _features(bundle: str, options: FamilyOptions) -> list[tuple[str, str]]:
    features = [
        (name, value)
        for name, value in _split(bundle)
        if name not in options.exclude_categories and (not options.categories or name in options.categories)
    ]
    if options.morphology == "categories":
        return features
    written = [f"{name}={value}" for name, value in features] or [NO_FEATS]
    return [("bundle", "|".join(written))] if options.morphology == "bundles" else [("feature", f) for f in written]
