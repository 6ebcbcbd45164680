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
    texts = Texts(counts, table.design, options)
    changes = with_variable_tables(changes, texts, options)
    if not options.by:
        return changes
    curves, notes = word_curve_tables(changes["scores"], table, texts, options)
    return dataclasses.replace(changes, tables={**changes.tables, **curves}, notes=changes.notes + notes)


def with_variable_tables(changes: Changes, texts: Texts, options: Options) -> Changes:
    """Return the results with the tables and the record of the variables that some options have."""
    variables = read_variables(options)
    tables, notes = variable_tables(variables, texts, options)
    if variables:
        tables["variable_queries"] = variable_queries(variables, changes, texts, options)
    about = {variable.name: variable.record | {"unit": texts.design.kind} for variable in variables}
    return dataclasses.replace(
        changes,
        tables={**changes.tables, **tables},
        notes=changes.notes + notes,
        run=changes.run | {"variables": about},
    )
