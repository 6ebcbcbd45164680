"""Reading what a user typed as a word, a phrase, a CQP query or a Grew request."""

import re
from collections.abc import Collection, Iterable

from sparv_gramprof.core.wordlists import clean
from sparv_gramprof.queries.cqp import parse_cqp
from sparv_gramprof.queries.grammar import QueryError, escaped
from sparv_gramprof.queries.grew import parse_grew
from sparv_gramprof.queries.syntax import Choice, Has, Query, Sequence, Series, Token

MAX_CHARACTERS = 20_000

_GREW = re.compile(r"\s*(%.*\n\s*)*(pattern|with|without|global)\s*\{|\w+\s*(<<?|>>?|->|-\[)\s*\S")
_CQP = re.compile(r"""\S.*["\]”]|["\[“].*\S|\w\s*!?=\s*\S|^'[^' ]+'(?!\w)""", re.DOTALL)
_LIST = re.compile(r"\w[,;] |[^\W\d][,;][^\W\d]|\w ?\| ?\w")


def is_phrase(text: str) -> bool:
    """Tell whether a text is plain words, and not a query."""
    return not (_GREW.match(text) or _CQP.search(text))


def parse(text: str, context: Collection[str] = ()) -> Query:
    """Parse a query in either language, or a phrase. A request may refer to the nodes in `context`."""
    text = clean(text)
    if not text or len(text) > MAX_CHARACTERS:
        raise QueryError(
            f"the query has {len(text):,} characters.", hint=f"Write a word or a query of at most {MAX_CHARACTERS:,}."
        )
    if is_phrase(text):
        return phrases([text])
    return parse_grew(text, context) if _GREW.match(text) else parse_cqp(text)


def phrases(texts: Iterable[str]) -> Sequence:
    """Return the sequence that matches any of some word forms or phrases, in any case."""

    def token(forms: Iterable[str]) -> Token:
        return Token(Has("word", "|".join(map(escaped, forms)), ignore_case=True))

    split = [clean(text).split() for text in texts]
    if unclear := [" ".join(words) for words in split if _LIST.search(" ".join(words))]:
        raise QueryError(
            f"'{unclear[0]}' may be several alternatives, or one phrase.",
            hint="Write alternatives as a list, such as [icke, ej]. In a phrase, put spaces round punctuation, and "
            "quotes round the whole. For one token with such a mark in it, use CQP.",
        )
    # Some corpora make one token of a phrase.
    whole = token(" ".join(words) for words in split)
    several = [Series(tuple(token([word]) for word in words)) for words in split if len(words) > 1]
    return Choice((whole, *several)) if several else whole
