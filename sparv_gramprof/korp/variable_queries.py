"""The variants of a variable as CQP queries, with the names that the attributes have in Korp."""

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.korp.cqp import link
from sparv_gramprof.korp.text_conditions import TextConditions
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.variables import VARIABLE_SCHEMAS
from sparv_gramprof.queries.syntax import AllOf, AnyOf, Choice, Has, Not, Query, Repeat, Request, Sequence, Test, Token
from sparv_gramprof.queries.tokens import SYNONYMS
from sparv_gramprof.variables.definitions import Variable
from sparv_gramprof.variables.texts import Texts


class _InexpressibleError(Exception):
    """CQP cannot say this, or Korp lacks an attribute."""


def variable_queries(variables: list[Variable], changes: Changes, texts: Texts, options: Options) -> pl.DataFrame:
    """Return the table `variable_queries`. A variant that CQP cannot express has no row."""
    periods, korp = changes["periods"].filter(pl.col("texts") > 0)["period"], options.korp
    in_texts, corpora = TextConditions(texts.counts, texts.design.timeline, options)[periods[0], periods[-1]]
    writer = CqpWriter(korp.attributes or {}, "" if texts.is_compared.all() else in_texts.cqp)
    rows = []
    for variable in variables:
        for name, queries in variable.variants.items():
            try:
                cqp = " | ".join(writer.sequence(_as_sequence(query, variable.context)) for query in queries)
            except _InexpressibleError:
                continue
            rows.append((variable.name, name, cqp, link(korp.url, korp.corpora or corpora, cqp) if korp.url else None))
    return pl.DataFrame(rows, VARIABLE_SCHEMAS["variable_queries"], orient="row")


def _as_sequence(query: Query, context: Query | None) -> Sequence:
    """Return a sequence as it is. A request, or a variant in a context, can be one only if it is about one token."""
    if context is None and not isinstance(query, Request):
        return query
    tests: list[Test] = []
    nodes: set[str] = set()
    for part in filter(None, (context, query)):
        if isinstance(part, Token):
            tests.append(part.test)
        elif isinstance(part, Request):
            items = [(item, True) for item in (part.pattern, *part.required)] + [
                (item, False) for item in part.forbidden
            ]
            for item, is_wanted in items:
                nodes.update(item.nodes)
                test = AllOf(tuple(item.nodes.values()))
                tests.append(test if is_wanted else Not(test))
        else:
            raise _InexpressibleError
    if len(nodes) > 1:
        raise _InexpressibleError
    return Token(AllOf(tuple(tests)))


class CqpWriter:
    """Writes sequences, given the names of the attributes and a condition on the texts, which may be empty."""

    def __init__(self, names: dict[str, str | None], in_texts: str) -> None:
        absent = ["pos", "feats"] if names.get("msd") else []
        self._names = {"form": "word"} | dict.fromkeys(absent) | names
        self._in_texts = in_texts

    def sequence(self, sequence: Sequence) -> str:
        """Write a sequence."""
        if isinstance(sequence, Token):
            return f"[{' & '.join(filter(None, [self._test(sequence.test), self._in_texts]))}]"
        if isinstance(sequence, Repeat):
            part = self.sequence(sequence.part)
            return f"{part if isinstance(sequence.part, Token) else f'({part})'}{{{sequence.fewest},{sequence.most}}}"
        parts = map(self.sequence, sequence.parts)
        return f"({' | '.join(parts)})" if isinstance(sequence, Choice) else " ".join(parts)

    def _test(self, test: Test) -> str:
        """Write a test. One that every token passes is empty."""
        match test:
            case Has():
                return self._has(test)
            case AllOf():
                return " & ".join(filter(None, map(self._test, test.tests)))
            case AnyOf():
                parts = list(map(self._test, test.tests))
                return "" if not all(parts) else parts[0] if len(parts) == 1 else f"({' | '.join(parts)})"
            case Not() if inner := self._test(test.test):
                return f"!({inner})"
        raise _InexpressibleError

    def _has(self, test: Has) -> str:
        role, pattern, operator = SYNONYMS.get(test.name, test.name), test.pattern, "="
        if test.reading == "feature" and role[0].isupper():
            role, pattern = "feats", f"{role}=({pattern})" if "|" in pattern else f"{role}={pattern}"
        if test.reading == "member" or role != SYNONYMS.get(test.name, test.name):
            operator = "contains"
        if not (name := self._names.get(role, role)):
            raise _InexpressibleError
        quoted = pattern.replace('\\"', '"').replace('"', '""')
        value = f'"{quoted}"{" %c" * test.ignore_case}'
        if role == "lemma" and operator == "=":  # The lemma may be a set.
            return f"({name} = {value} | {name} contains {value})"
        return f"{name} {operator} {value}"
