"""Lists of features, in the syntaxes that taggers write."""

import re

from sparv_gramprof.readers.tagsets.analysis import Analysis
from sparv_gramprof.readers.tagsets.positional import proiel_field

_POS_KEYS = {"upostag", "upos"}
_NOT_GRAMMAR = {"xpos", "xpostag", "spaceafter", "spacesafter", "modernform", "ner", "translit"}
"""Keys that ELTeC and ParlaMint put among the features."""

_NAME = r"[^\W\d][\w\[\].-]*"
_SEPARATOR = re.compile(rf"\||[\s,;]+(?={_NAME}=)")
_NAMED_FEATURE = [
    re.compile(rf"({_NAME}):([^\W_][\w,+-]*)"),  # Case:Nom
    re.compile(r"([A-Z]{3,})_([A-Z0-9][a-z0-9]\w*|[0-9A-Z])"),  # NUM_Sg, from the Turku parser
    re.compile(r"([A-Z]{4})([a-z0-9])"),  # NUMBs, from PROIEL
    re.compile(r"([a-z]{3})([A-Z0-9])"),  # casA, from the Index Thomisticus
]

_VALUES = """
Case Nom Acc Gen Dat Abl Voc Loc Ins Akk:Acc Inst:Ins Instr:Ins Piv:Obl
Number Sing Plur Dual Sg:Sing Pl:Plur Du:Dual S:Sing P:Plur Singular:Sing Plural:Plur
Gender Masc Fem Neut M:Masc F:Fem Neu:Neut
Person 1 2 3
Tense Pres Past Fut Pr:Pres Prs:Pres Ps:Past Pst:Past Pret:Past Impf:Imp Mqp:Pqp Aor Perf
Mood Ind Subj:Sub Sbjv:Sub Imp Cond:Cnd Opt
VerbForm Inf Fin Ger Vfin:Fin Pcp:Part Ptcp:Part
Voice Act Pass
Degree Pos Comp:Cmp Cmp Sup
Definite Def Indef:Ind
"""
_BY_VALUE = {
    value.partition(":")[0].lower(): (category, value.rpartition(":")[2])
    for category, *values in map(str.split, _VALUES.strip().splitlines())
    for value in values
}
"""The feature that a value implies. `Sg:Sing` above means that `Sg` is written for UD's `Sing`."""


def named_features(text: str) -> Analysis | None:
    """Analyse features that name their categories, such as `Case=Nom Number=Sing`, `NUM_Sg|CASE_Nom` or `NUMBs`."""
    if "=" not in text:
        return _without_equals_sign(text)
    pos, features = None, []
    for feature in filter(None, map(str.strip, _SEPARATOR.split(text))):
        name, _, value = feature.partition("=")
        if name.lower() in _POS_KEYS:
            pos = value
        elif name.lower() not in _NOT_GRAMMAR and feature != "_":
            features.append(feature)
    return Analysis(pos, "|".join(features) or "_")


def _without_equals_sign(text: str) -> Analysis | None:
    pieces = re.findall(r"[^|;\s]+", text)
    for syntax in _NAMED_FEATURE:
        matches = [match for piece in pieces if (match := syntax.fullmatch(piece))]
        # The Index Thomisticus starts with a code that has no name.
        if matches and len(matches) >= len(pieces) - (len(pieces) > 2):
            if syntax is _NAMED_FEATURE[0] and len(pieces) == 1 and not _is_category(matches[0][1]):
                return None  # A tag such as `VER:pres`.
            return Analysis.of(None, [feature for match in matches for feature in _feature(*match.groups())])
    return None


def _is_category(name: str) -> bool:
    return any(name.lower() == category.lower() for category, _ in _BY_VALUE.values())


def _feature(name: str, value: str) -> list[str]:
    known = proiel_field(name, value)
    return [f"{name}={value}"] if known is None else known


def bare_values(text: str) -> Analysis | None:
    """Analyse values that imply their category, such as `Nom.Sg.Masc`, `N;NOM;SG` or `PR 3S IND VFIN`."""
    pieces = re.findall(r"[^|;,.\s]+", re.sub(r"(?<=[123])(?=(sg|pl|s|p)\b)", " ", text.lower()))
    if len(pieces) > 1 and pieces[0] in ("n", "v", "adj"):  # The word class.
        del pieces[0]
    features = []
    for piece in pieces:
        alternatives = [_BY_VALUE.get(each, ("", "")) for each in piece.split("/")]
        categories = {category for category, _ in alternatives}
        if "" in categories or len(categories) > 1:
            return None
        features.append(f"{categories.pop()}={','.join(sorted(value for _, value in alternatives))}")
    return Analysis.of(None, features) if features else None
