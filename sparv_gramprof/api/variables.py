"""Adding the variables, and the words' curves by group, to the results."""

import dataclasses

from sparv_gramprof.config import Options
from sparv_gramprof.korp.variable_queries import variable_queries
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.variables.definitions import read_variables
from sparv_gramprof.variables.study import variable_tables
from sparv_gramprof.variables.texts import Texts
from sparv_gramprof.variables.word_curves import word_curve_tables


def with_curves(changes: Changes, counts: Counts, table: Table, options: Options) -> Changes:
    """Return the results with the tables that `variables` and `by` ask for. The counts must have the tallies."""
    texts, variables = Texts(counts, table.design, options), read_variables(options)
    tables, notes = variable_tables(variables, texts, options)
    if variables:
        tables["variable_queries"] = variable_queries(variables, changes, texts, options)
    if options.by:
        curves, more = word_curve_tables(changes["scores"], table, texts, options)
        tables, notes = tables | curves, notes + more
    about = {variable.name: variable.record | {"unit": table.design.kind} for variable in variables}
    return dataclasses.replace(
        changes,
        tables={**changes.tables, **tables},
        notes=changes.notes + notes,
        run=changes.run | {"variables": about},
    )
