"""What a parsed query consists of. Both languages test tokens in the same way, and differ in how they relate them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class Has:
    """A token has a value that a regular expression matches in full.

    Attributes:
        name: The attribute, or the morphological feature.
        pattern: The regular expression.
        reading: `attribute` is CQP's `=`, to which a missing value is `_`. `member` is CQP's `contains`. `feature`
            is Grew's `=`, which looks among the morphological features too, and is false of a missing value.
    """

    name: str
    pattern: str
    reading: Literal["attribute", "member", "feature"] = "attribute"
    ignore_case: bool = False


@dataclass(frozen=True)
class Not:
    """A token fails a test."""

    test: "Test"


@dataclass(frozen=True)
class AllOf:
    """A token passes all of some tests. Every token passes none."""

    tests: tuple["Test", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    """A token passes at least one of some tests."""

    tests: tuple["Test", ...]


@dataclass(frozen=True)
class Governs:
    """A token has a dependent that passes a test."""

    test: "Test"


Test: TypeAlias = Has | Not | AllOf | AnyOf | Governs


@dataclass(frozen=True)
class Token:
    """One token of a sequence, which a label may name."""

    test: Test
    label: str | None = None


@dataclass(frozen=True)
class Series:
    """Sequences that follow each other."""

    parts: tuple["Sequence", ...]


@dataclass(frozen=True)
class Choice:
    """Any one of some sequences."""

    parts: tuple["Sequence", ...]


@dataclass(frozen=True)
class Repeat:
    """A sequence, several times over."""

    part: "Sequence"
    fewest: int
    most: int


Sequence: TypeAlias = Token | Series | Choice | Repeat


@dataclass(frozen=True)
class Edge:
    """One node is the head of another. The relation is among the tests of the dependent."""

    head: str
    dependent: str


@dataclass(frozen=True)
class Order:
    """One node comes before another, anywhere in the sentence or directly."""

    first: str
    second: str
    adjacent: bool


@dataclass(frozen=True)
class Clauses:
    """What stands between one pair of Grew's braces.

    Attributes:
        nodes: The nodes that are declared or tested here, each with its test, in the order of their first mention.
    """

    nodes: dict[str, Test]
    edges: tuple[Edge, ...] = ()
    orders: tuple[Order, ...] = ()


@dataclass(frozen=True)
class Request:
    """A Grew request: its `pattern` items as one, and its `with` and `without` items."""

    pattern: Clauses
    required: tuple[Clauses, ...] = ()
    forbidden: tuple[Clauses, ...] = ()


Query: TypeAlias = Sequence | Request


def node_names(query: Query) -> list[str]:
    """Return the names by which a query's tokens can be referred to: Grew's nodes, or CQP's labels."""
    match query:
        case Request():
            return list(query.pattern.nodes)
        case Token():
            return [query.label] if query.label else []
        case Repeat():
            return node_names(query.part)
    return list(dict.fromkeys(name for part in query.parts for name in node_names(part)))
