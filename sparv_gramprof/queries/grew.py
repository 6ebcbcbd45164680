"""Parsing a subset of Grew's requests, which describe dependency trees."""

import re
from collections.abc import Collection
from typing import NamedTuple

import lark

from sparv_gramprof.queries.grammar import RefusalError, checked_pattern, escaped, parse_with
from sparv_gramprof.queries.syntax import AllOf, AnyOf, Clauses, Edge, Governs, Has, Not, Order, Request, Test

_GRAMMAR = r"""
start: item+
item: KEYWORD "{" (_clause ";"?)* "}"
_clause: node | edge | order | constraint
node: NAME structure ("|" structure)*
structure: "[" (feature ("," feature)*)? "]"
feature: FEATURE [OPERATOR values] | "!" FEATURE -> absence
constraint: NAME "." FEATURE OPERATOR values
values: (WORD | STRING | STR_REGEX | PCRE | STAR) ("|" (WORD | STRING))*
edge: (NAME | STAR) ("->" | "-[" relation "]->") (NAME | STAR)
relation: [CARET] labels | PART OPERATOR labels -> relation_part
labels: (LABEL | STRING | STR_REGEX | PCRE) ("|" (LABEL | STRING))*
order: NAME ORDER NAME

KEYWORD: /(pattern|without|with)\b/
NAME: /[A-Za-z_][A-Za-z0-9_]*/
FEATURE: /[A-Za-z_][A-Za-z0-9_]*/
WORD: /\w+(-\w+)*/
LABEL: /[\w:@]+/
PART.2: /[12](?=\s*(=|<>))/
STRING: /"(\\.|[^"\\\n])*"/
STR_REGEX.2: /re"(\\.|[^"\\\n])*"/
PCRE: /\/(\\.|[^\/\\\n])+\/i?/
OPERATOR: "=" | "<>"
ORDER: "<<" | ">>" | /<(?!>)/ | />(?!<)/
STAR: "*"
CARET: "^"
%ignore /\s+|%[^\n]*/
"""
_REMEDIES = {
    r"\Z": "Close every bracket and brace. A % starts a comment that runs to the end of the line.",
    r"global\b": "`global` is not supported. Choose texts with `where`.",
    r"(?<=->)>": "Paths of any length are not supported. Name the nodes on the way, as in X -> Y; Y -> Z.",
    r"\.": "Two nodes' features cannot be compared. List the values, with one `with` item or variant for each.",
    r"\$": "Different nodes always match different tokens. Leave out the $.",
    r":": "Edges cannot be named. Leave out the name.",
    r"\(": "Distances are not supported. Use < for neighbours and << for any distance, or CQP.",
    "": "Write items such as pattern { V [upos=VERB, Tense=Past|Pres]; V -[obj]-> O; O << V } "
    "without { V -[aux]-> A }. In YAML, put single quotes round the whole request.",
}
_ANY = ".*"
_ROOT = Has("deprel", "root", "feature")


class _Clause(NamedTuple):
    """One clause: the nodes that it tests, whether it may introduce them, and how it relates them."""

    tests: list[tuple[lark.Token, Test]]
    declares: bool = True
    link: Edge | Order | None = None


def parse_grew(text: str, context: Collection[str] = ()) -> Request:
    """Parse a request, which may refer to the nodes of a context, or say where and why it is refused."""
    return parse_with(_GRAMMAR, _Builder(context), text, _REMEDIES)


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, Request]):
    def __init__(self, context: Collection[str]) -> None:
        super().__init__()
        self._context = set(context)

    def start(self, *items: tuple[str, list[_Clause]]) -> Request:
        pattern = _joined([clause for kind, clauses in items if kind == "pattern" for clause in clauses], self._context)
        known = self._context | set(pattern.nodes)
        if not known:
            raise RefusalError(
                0, "the request has no node to match", "Start with one, as in pattern { V [upos=VERB] }."
            )
        required, forbidden = (
            tuple(_joined(clauses, known) for kind, clauses in items if kind == wanted)
            for wanted in ("with", "without")
        )
        return Request(pattern, required, forbidden)

    def item(self, keyword: str, *clauses: _Clause) -> tuple[str, list[_Clause]]:
        return keyword, list(clauses)

    def node(self, name: lark.Token, *structures: Test) -> _Clause:
        return _Clause([(name, AnyOf(structures))])

    def structure(self, *features: Test) -> Test:
        return AllOf(features)

    def feature(self, name: str, operator: str | None, values: tuple[str, bool] | None) -> Test:
        pattern, ignore_case = values or (_ANY, False)
        test = Has(str(name), pattern, "feature", ignore_case)
        return AllOf((Has(str(name), _ANY, "feature"), Not(test))) if operator == "<>" else test

    def absence(self, name: str) -> Test:
        return Not(self.feature(name, None, None))

    def constraint(self, node: lark.Token, name: str, operator: str, values: tuple[str, bool]) -> _Clause:
        return _Clause([(node, self.feature(name, operator, values))], declares=False)

    def values(self, *values: lark.Token) -> tuple[str, bool]:
        return "|".join(map(_pattern, values)), values[0].type == "PCRE" and values[0].endswith("i")

    labels = values

    def relation(self, caret: str | None, labels: tuple[str, bool]) -> Test:
        return self.feature("deprel", "<>" if caret else "=", labels)

    def relation_part(self, part: str, operator: str, labels: tuple[str, bool]) -> Test:
        before, after = "" if part == "1" else "[^:@]*:", "([:@].*)?"
        test = Has("deprel", f"{before}({labels[0]}){after}", "feature", labels[1])
        return AllOf((Has("deprel", before + _ANY, "feature"), Not(test))) if operator == "<>" else test

    def edge(self, head: lark.Token, *rest: lark.Token | Test) -> _Clause:
        dependent, relation = rest[-1], rest[0] if len(rest) > 1 else self.feature("deprel", None, None)
        assert isinstance(dependent, lark.Token) and not isinstance(relation, lark.Token)
        if head == dependent:
            raise RefusalError(head.start_pos, "the edge has the same at both ends", "Name two different nodes.")
        if dependent == "*":
            return _Clause([(head, Governs(relation))])
        # Grew gives the root an empty node as its head. No token stands for that here.
        if head == "*" or relation == _ROOT:
            return _Clause([(dependent, relation)])
        return _Clause([(head, AllOf()), (dependent, relation)], link=Edge(str(head), str(dependent)))

    def order(self, left: lark.Token, sign: str, right: lark.Token) -> _Clause:
        first, second = (left, right) if "<" in sign else (right, left)
        return _Clause([(left, AllOf()), (right, AllOf())], False, Order(str(first), str(second), len(sign) == 1))


def _joined(clauses: list[_Clause], known: set[str]) -> Clauses:
    """Return an item's clauses as one. As in Grew, only a node clause or an edge can introduce a node."""
    known = known | {name for clause in clauses if clause.declares for name, _ in clause.tests}
    nodes: dict[str, tuple[Test, ...]] = {}
    for name, test in (each for clause in clauses for each in clause.tests):
        if name not in known:
            others = f" The nodes are {', '.join(sorted(known))}." if known else ""
            raise RefusalError(name.start_pos, f"there is no node {name}", f"Declare it, as in {name} [].{others}")
        nodes[str(name)] = (*nodes.get(name, ()), test)
    links = [clause.link for clause in clauses]
    return Clauses(
        {name: AllOf(tests) for name, tests in nodes.items()},
        tuple(link for link in links if isinstance(link, Edge)),
        tuple(link for link in links if isinstance(link, Order)),
    )


def _pattern(value: lark.Token) -> str:
    match value.type:
        case "STAR":
            return _ANY
        case "STRING":
            return escaped(re.sub(r"\\(.)", r"\1", value[1:-1]))
        case "PCRE":
            return checked_pattern(value[1 : value.rindex("/")], value.start_pos)
        case "STR_REGEX":
            return checked_pattern(_from_ocaml(value[3:-1]), value.start_pos)
    return escaped(value)


def _from_ocaml(pattern: str) -> str:
    r"""Translate from OCaml's Str, where \| \( \) are operators, and | ( ) { } stand for themselves."""

    def translated(match: re.Match[str]) -> str:
        if match[0].startswith("["):
            return "[" + re.sub(r"[\\\[&~]", r"\\\g<0>", match[0][1:])
        return match[0][1:] if match[0] in (r"\|", r"\(", r"\)") else match[0] if match[0][1:] else "\\" + match[0]

    return re.sub(r"\[\^?\]?[^\]]*\]|\\.|[|(){}]", translated, pattern)
