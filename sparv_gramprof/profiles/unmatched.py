"""Names in the options that match nothing in the corpus, and so would have no effect."""

import re
from collections.abc import Collection, Iterator

from sparv_gramprof.config import Options
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.timeline import wanted_values
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.profiles.categories import category_names
from sparv_gramprof.profiles.table import Table


def idle_settings(table: Table, options: Options) -> Iterator[str]:
    """Yield a note for each such name, or refuse it if it is plainly a misspelling.

    The others are no errors, since several corpora may share a config.
    """
    yield from _unmatched("exclude_pos", options.exclude_pos, table.vocabulary.classes.drop_nulls().to_list())
    if options.exclude_categories:
        yield from _unmatched("exclude_categories", options.exclude_categories, category_names(table.labels, options))
    if options.attributes:
        counted = table.labels["category"].unique()
        idle = (name for name in options.attributes if name not in counted)
        yield from (f"sparv_gramprof.attributes: no token has a value for '{name}'." for name in idle)
    sources, pattern = table.counts.sources, options.path_pattern
    if pattern and not any(re.search(pattern, source) for source in sources):
        yield f"sparv_gramprof.path_pattern matches no file. The first is '{sources[0]}'."
    attributes = Attributes(table.counts.texts, options)
    yield from attributes.notes
    for name, wanted in (options.where or {}).items():
        values = attributes.get(str(name), "where").drop_nulls().unique()
        known = {*values, *values.str.split("|").explode()}
        yield from _unmatched(f"where.{name}", wanted_values(wanted), known)


def _unmatched(key: str, given: Collection[str], known: Collection[str]) -> Iterator[str]:
    by_case = {name.casefold(): name for name in known}
    for name in given:
        if name not in known:
            problem = f"sparv_gramprof.{key}: the corpus has no '{name}'."
            meant = [by_case.get(piece.strip().casefold(), "") for piece in name.split(",")]
            if all(meant) and not set(meant) <= set(given):
                raise ConfigError(problem, hint=f"Did you mean [{', '.join(meant)}]?")
            yield f"{problem} {suggest(name, known)}".strip()
