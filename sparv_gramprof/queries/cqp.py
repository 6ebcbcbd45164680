"""Parsing a subset of CQP, the query language of the Corpus Workbench and of Korp."""

import lark

from sparv_gramprof.queries.grammar import RefusalError, checked_pattern, escaped, parse_with
from sparv_gramprof.queries.syntax import AllOf, AnyOf, Choice, Has, Not, Repeat, Sequence, Series, Test, Token

MAX_LENGTH = 100
"""Most tokens that a repetition may span."""

_GRAMMAR = r"""
start: choice [WITHIN] ";"?
?choice: series ("|" series)*
?series: repeated+
?repeated: atom | atom QUANTIFIER -> repeat
?atom: token | "(" choice ")"
token: [NAME ":"] ("[" [any_of] "]" | word)
word: STRING [FLAGS]
?any_of: all_of ("|" all_of)*
?all_of: test ("&" test)*
?test: "!" test -> negation | "(" any_of ")" | NAME OPERATOR STRING [FLAGS] -> comparison

WITHIN.2: /within\s+(s|sentence)\b/
QUANTIFIER: /[?*+]|\{\s*\d{0,9}\s*(,\s*\d{0,9}\s*)?\}/
OPERATOR: /!=|=|(not\s+)?contains\b/
NAME: /[A-Za-z][A-Za-z0-9_-]*(?=\s*(:(?!:)|!?=)|\s+(not|contains|matches)\b)/
STRING: /"(\\.|""|[^"\\\n])*"|'(\\.|''|[^'\\\n])*'/
FLAGS: /%[a-z]+/
%ignore /\s+/
"""
_REMEDIES = {
    r"\Z": "Close every bracket and quotation mark.",
    r"(?<==)\s*=": 'Write a single =, as in [word="vi"].',
    r"_\.|::": "Conditions on texts and between tokens are not supported. Choose texts with `where`, or use Grew.",
    r"within\b": "A match always lies within one sentence. Leave this out.",
    r"</?\w": "Structural tags are not supported. A match always lies within one sentence.",
    r"@": 'Name a token with a label, as in v:[pos="VERB"].',
    r"matches\b": "Use `contains` or `=`.",
    "": 'Write tokens such as [word="vi"%c & pos!="NOUN"] []{0,2} [feats contains "Number=Plur"], with every value in '
    "quotation marks. In YAML, put single quotes round the whole query.",
}


def parse_cqp(text: str) -> Sequence:
    """Parse a query, or say where and why it is refused."""
    return parse_with(_GRAMMAR, _Builder(), text, _REMEDIES)


def lengths(sequence: Sequence) -> tuple[int, int]:
    """Return the fewest and the most tokens that a sequence can match."""
    if isinstance(sequence, Token):
        return 1, 1
    if isinstance(sequence, Repeat):
        fewest, most = lengths(sequence.part)
        return fewest * sequence.fewest, most * sequence.most
    shortest, longest = zip(*map(lengths, sequence.parts), strict=True)
    return (sum(shortest), sum(longest)) if isinstance(sequence, Series) else (min(shortest), max(longest))


@lark.v_args(inline=True)
class _Builder(lark.Transformer[lark.Token, Sequence]):
    def start(self, sequence: Sequence, within: str | None) -> Sequence:
        if not lengths(sequence)[0]:
            raise RefusalError(0, "every token is optional", "Let at least one token be required.")
        return sequence

    def choice(self, *parts: Sequence) -> Sequence:
        return Choice(parts)

    def series(self, *parts: Sequence) -> Sequence:
        return Series(parts)

    def repeat(self, part: Sequence, quantifier: lark.Token) -> Sequence:
        bounds = {"?": "0,1", "*": "0,", "+": "1,"}.get(quantifier, quantifier).strip("{}").split(",")
        fewest = int(bounds[0].strip() or 0)
        if not bounds[-1].strip():
            remedy = f"Give the most tokens that may stand here, as in {{{fewest},{fewest + 5}}}."
            raise RefusalError(quantifier.start_pos, "the repetition has no upper bound", remedy)
        repeat = Repeat(part, fewest, int(bounds[-1]))
        if repeat.most < max(fewest, 1):
            raise RefusalError(quantifier.start_pos, "the repetition allows nothing", "Write {fewest,most}.")
        if lengths(repeat)[1] > MAX_LENGTH:
            problem = f"the repetition can span more than {MAX_LENGTH} tokens"
            raise RefusalError(quantifier.start_pos, problem, "Lower its bound. For distant words, use Grew.")
        return repeat

    def token(self, label: lark.Token | None, test: Test | None) -> Sequence:
        return Token(test or AllOf(), label and str(label))

    def word(self, string: lark.Token, flags: lark.Token | None) -> Test:
        return self.comparison("word", "=", string, flags)

    def any_of(self, *tests: Test) -> Test:
        return AnyOf(tests)

    def all_of(self, *tests: Test) -> Test:
        return AllOf(tests)

    def negation(self, test: Test) -> Test:
        return Not(test)

    def comparison(self, name: str, operator: str, string: lark.Token, flags: lark.Token | None) -> Test:
        if flags and set(flags) - set("%cl"):
            remedy = "Use %c to ignore case, and %l for literal text. List letters with accents, as in [eé]."
            raise RefusalError(flags.start_pos, "this flag is not supported", remedy)
        quote = string[0]
        pattern = string[1:-1].replace(quote * 2, quote)
        pattern = escaped(pattern) if "l" in (flags or "") else checked_pattern(pattern, string.start_pos)
        test = Has(str(name), pattern, "member" if "contains" in operator else "attribute", "c" in (flags or ""))
        return Not(test) if operator.startswith(("!", "not")) else test
