"""What counts as one word: lemma sets, case, aliases and targets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import NamedTuple, Self

import polars as pl

from sparv_gramprof.config.groups.lemmas import LemmaOptions
from sparv_gramprof.core.wordlists import Row, clean, read_rows
from sparv_gramprof.errors import ConfigError, InputError

UPOS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
_SUFFIXES = {"nn": "NOUN", "vb": "VERB", "NN": "NOUN", "VB": "VERB", "CONJ": "CCONJ"} | {pos: pos for pos in UPOS}
_SUFFIXES |= {pos.lower(): pos for pos in ("NOUN", "VERB", "ADJ", "ADV")}
_OLDER_TAGS = {"NOUN": "NN", "VERB": "VB", "CCONJ": "CONJ"}
_LEMMA_HEADING = r"lemmas?|lemgrams?|baseforms?|targets|target.words?"
_WORD_HEADING = rf"{_LEMMA_HEADING}|words?|target|ord"
_POS_HEADING = r"u?pos(.?tag)?|part.of.speech|word.?class|ordklass"
_VARIANT_HEADING = r"variants?|alias(es)?|from|form|spelling|old"
_NUMBER = re.compile(r"-?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")
_SCORE = r":-?[0-9]+(?:\.[0-9]+(?:e[+-]?[0-9]+)?|e[+-]?[0-9]+)\|"
LEXICON_PREFIX = "(dalinm|swedbergm|fsvm)--"
"""What Sparv puts before a baseform that it found in a historical lexicon, as in `dalinm--qvinna`."""

WORD_RULES = {
    "attribute": "lemma_attribute",
    "fold_case": "fold_case",
    "ambiguous": "ambiguous_lemmas",
    "multiword": "multiword_lemmas",
    "aliases": "aliases",
}
"""The option behind each of a `Lexicon`'s rules."""


class Target(NamedTuple):
    """A word that the user named, and how they spelled it."""

    spelling: str
    lemma: str
    pos: str | None


def parse_target(row: Row) -> Target:
    """Read `lemma`, `lemma_nn`, `lemma NOUN`, or a lemma and a part of speech in two cells."""
    spelling, *rest = row.cells
    if rest:
        pos = _SUFFIXES.get(rest[0].upper(), rest[0])
        if len(rest) > 1 or not re.fullmatch(r"[A-Z][\w$+-]*", pos):
            raise InputError(
                f"{row.where}: expected a lemma and at most a part of speech, found {' | '.join(row.cells)!r}.",
                hint="Write one word per line: `svar`, `svar_nn`, or `svar` and a tag in capitals, such as `NOUN`.",
            )
        return Target(spelling, spelling, pos)
    if (match := re.fullmatch(r"(.*?[^\s,;])(?:_|[\s,;]+)([A-Za-z]+)", spelling)) and match[2] in _SUFFIXES:
        return Target(spelling, match[1], _SUFFIXES[match[2]])
    return Target(spelling, spelling, None)


def read_targets(setting: str | tuple[str, ...], key: str) -> list[Target]:
    """Read a list of words, or the file that holds one, without duplicates."""
    if isinstance(setting, str):
        rows = read_rows(setting, [_WORD_HEADING, _POS_HEADING], [_LEMMA_HEADING])
        # A gold file or a frequency list may serve as a list of words.
        rows = [Row(where, [word, *filterfalse(_NUMBER.fullmatch, rest)]) for where, (word, *rest) in rows]
    else:
        rows = [Row(key, [clean(word)]) for word in setting if clean(word)]
    return list(dict.fromkeys(map(parse_target, rows)))


def chosen_targets(setting: str | tuple[str, ...]) -> list[Target]:
    """Read the option `targets`, which must name some word."""
    if not (targets := read_targets(setting, "sparv_gramprof.targets")):
        raise ConfigError("sparv_gramprof.targets has no words.", hint="Remove it to score all words.")
    return targets


def read_aliases(name: str) -> list[tuple[Row, str, str]]:
    """Read lines with a variant and the lemma that it counts as."""
    aliases: list[tuple[Row, str, str]] = []
    rows = read_rows(name, [_VARIANT_HEADING, f"{_WORD_HEADING}|to|new"])
    has_columns = any(len(row.cells) > 1 for row in rows)
    for row in rows:
        may_be_title = has_columns and not aliases
        cells = row.cells if len(row.cells) > 1 or may_be_title else re.split(r" +(?:[-=]?>|→|=) +| +", row.cells[0])
        if len(cells) != 2:
            raise InputError(
                f"{row.where}: expected a variant and its lemma, found {' | '.join(row.cells)!r}.",
                hint="Write two columns, such as `hufvud` and `huvud`, with a tab between them.",
            )
        aliases.append((row, cells[0], cells[1]))
    return aliases


def without_scores(values: pl.Series) -> pl.Series:
    """Return sets such as Sparv's senses, `|fack..1:0.83|fack..2:0.17|`, without their scores."""
    return values.zip_with(~values.str.starts_with("|").fill_null(False), values.str.replace_all(_SCORE, "|"))


def without_lexicon_prefix(lemmas: pl.Series) -> pl.Series:
    """Return lemmas, or sets of them, without `LEXICON_PREFIX`. Lemgrams and senses keep it: it is part of their id."""
    stripped = lemmas.str.replace_all(rf"(^|\|){LEXICON_PREFIX}", "${1}")
    return lemmas.zip_with(lemmas.str.contains("..", literal=True).fill_null(False), stripped)


@dataclass(frozen=True)
class Lexicon:
    """The rules that turn a token's lemma, or a word in a user's list, into the word that is counted."""

    attribute: str
    fold_case: bool
    ambiguous: str
    multiword: bool
    aliases: dict[str, str]

    @classmethod
    def of(cls, options: LemmaOptions) -> Self:
        """Read the rules from the options and the alias file. A word that is its own alias is never respelled."""
        aliases: dict[str, str] = {}
        apart: dict[str, str] = {}
        for row, *words in read_aliases(options.aliases) if options.aliases else []:
            words = [word if ".." in word else re.sub(f"^{LEXICON_PREFIX}", "", word) for word in words]
            variant, lemma = (word.lower() if options.fold_case else word for word in words)
            if variant == lemma:
                apart[variant] = lemma
            elif aliases.setdefault(variant, lemma) != lemma:
                raise InputError(
                    f"{row.where}: '{variant}' already counts as '{aliases[variant]}'.",
                    hint="The first column has the variant and the second its lemma. Give each variant once.",
                )
        final = apart | _followed(aliases, str(options.aliases))
        return cls(
            options.lemma_attribute, options.fold_case, options.ambiguous_lemmas, options.multiword_lemmas, final
        )

    def spell(self, lemmas: pl.Series) -> pl.Series:
        """Return lemmas composed, folded and with aliases replaced."""
        lemmas = without_lexicon_prefix(lemmas).str.normalize("NFC")
        lemmas = lemmas.str.to_lowercase() if self.fold_case else lemmas
        return lemmas.replace(self.aliases) if self.aliases else lemmas

    def choose(self, lemmas: pl.Series) -> pl.Series:
        """Return one lemma for each set such as `|ta|ta upp|`: null if it is unknown, empty if it is not counted."""
        if (is_bare_set := lemmas.str.contains(r"^[^|]+(\|[^|]+)+$").fill_null(False)).any():  # `a|b`, as in CoNLL-U.
            lemmas = ("|" + lemmas + "|").zip_with(is_bare_set, lemmas).alias(lemmas.name)
        is_set = (lemmas.str.starts_with("|") & lemmas.str.ends_with("|")).fill_null(False)
        if not is_set.any():
            return lemmas
        sets = without_lexicon_prefix(without_scores(lemmas.filter(is_set))).str.normalize("NFC")
        sets = sets.str.to_lowercase() if self.fold_case else sets
        chosen, several = sets.str.strip_chars("|"), (~sets.str.contains(r"^\|[^|:]+\|$")).arg_true()
        chosen.scatter(several, pl.Series(map(self._chosen, sets.gather(several)), dtype=pl.String))
        return lemmas.clone().scatter(is_set.arg_true(), chosen)

    @cached_property
    def _chosen(self) -> Callable[[str], str | None]:
        """`_choose` with a memory, since most sets recur in every shard."""
        return lru_cache(2**18)(self._choose)

    def _choose(self, lemma_set: str) -> str | None:
        members = [lemma for lemma in lemma_set.split("|") if lemma]
        # Later words of a multiword unit end in the number of its first word. VRT has _ for a space.
        continues = {lemma for lemma in members if re.search(r":\d+$", lemma) and re.search(r"\D[ _]|[ _]\D", lemma)}
        members = [lemma for lemma in members if lemma not in continues]
        multi = [lemma for lemma in members if re.search(r"[^ _][ _](?!\d+\.\.)[^ _]", lemma)]
        if self.multiword and continues and not multi:
            return ""
        single = [lemma for lemma in members if lemma not in multi] if multi else members
        members = (multi or single) if self.multiword else (single or multi)
        members = list(dict.fromkeys(self.aliases.get(lemma, lemma) for lemma in members))
        if len(members) > 1 and self.ambiguous != "first":
            return "|".join(sorted(members)) if self.ambiguous == "joint" else ""
        return members[0] if members else None

    def candidates(self, targets: list[Target]) -> pl.DataFrame:
        """Return the `lemma` and `pos` (null for any) under which each `target`, by its number, may be counted."""
        rows = [
            (number, lemma, pos)
            for number, (_, word, tag) in enumerate(targets)
            for lemma in (word, re.sub(r"(?<=[^_])_(?=[^_])", " ", word), word.replace(" ", "_"))
            for pos in ([None] if tag is None else [tag, _OLDER_TAGS.get(tag, tag), tag.lower()])
        ]
        # Some corpora, such as SemEval's, have the suffix in the lemma itself.
        rows += [(number, word.spelling, None) for number, word in enumerate(targets) if word.spelling != word.lemma]
        table = pl.DataFrame(rows, {"target": pl.UInt32, "lemma": pl.String, "pos": pl.String}, orient="row")
        return table.with_columns(self.spell(table["lemma"])).unique(maintain_order=True)


def _followed(aliases: dict[str, str], name: str) -> dict[str, str]:
    """Return the lemma at the end of each variant's chain of aliases."""
    final: dict[str, str] = {}
    for word in aliases:
        chain = set()
        while word in aliases and word not in final:
            if word in chain:
                raise InputError(f"{name}: the aliases of '{word}' form a circle.", hint="Let them all name one lemma.")
            chain.add(word)
            word = aliases[word]
        final.update(dict.fromkeys(chain, final.get(word, word)))
    return dict(sorted(final.items()))
