"""Trying a variable before it is put in the config."""

import copy
import textwrap
from typing import Any, NamedTuple

import yaml

from sparv_gramprof.api.variables import with_variable_tables
from sparv_gramprof.concordances.index import Index
from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.queries.parsing import is_phrase
from sparv_gramprof.variables.definitions import Variable, read_variables
from sparv_gramprof.variables.searching import own_shards, with_variables
from sparv_gramprof.writers.report.variables import variable_pages


class Trial(NamedTuple):
    """A variable, results that have its tables and no other variable's, and the data of its page."""

    variable: Variable
    changes: Changes
    shown: dict[str, Any]


def try_variable(form: dict[str, Any], index: Index, changes: Changes, *, may_quote: bool) -> Trial:
    """Count a variable and fit its curves, just as a run would.

    Args:
        form: The texts that the user typed: `name`, `context`, `by`, and `variants` as pairs of a name and a query.
        index: The run.
        changes: Its results.
        may_quote: Whether the page may have sentences.
    """
    name, setting = clean(form["name"]), _setting(form)
    if name in changes.run["variables"]:
        raise GramprofError(f"The config has a variable '{name}' already.", hint="Give this one another name.")
    options = index.options.override({"variables": {name: setting}, "sentences": may_quote})
    [variable], texts = read_variables(options), copy.copy(index.texts)
    texts.counts = with_variables(index.counts, [variable], own_shards(index.counts), "this run")
    alone = with_variable_tables(Changes({"periods": changes["periods"]}, [], changes.run), texts, options)
    [shown] = variable_pages(alone)
    # A second key `variables` in the config would be refused.
    has_key = bool(index.options.variables)
    entry = {name: setting} if has_key else {"variables": {name: setting}}
    config = yaml.safe_dump(entry, allow_unicode=True, sort_keys=False, width=10**6)
    config = textwrap.indent(config, "    " if has_key else "  ")
    under = "variables" if has_key else "sparv_gramprof"
    return Trial(variable, alone, shown | {"trial": {"config": config, "under": under, "notes": alone.notes}})


def _setting(form: dict[str, Any]) -> dict[str, Any]:
    """Return the variable as a config has it. Commas divide plain words, and a variant without a name gets its text."""
    variants: dict[str, str | list[str]] = {}
    for name, query in ((clean(name), clean(query)) for name, query in form["variants"]):
        if (name := name or query) in variants:
            raise GramprofError(f"Two variants are called '{name}'.", hint="Rename one of them.")
        if name:
            words = list(filter(None, map(clean, query.split(",")))) if is_phrase(query) else []
            variants[name] = words if len(words) > 1 else query
    return {key: text for key in ("context", "by") if (text := clean(form[key]))} | {"variants": variants}
