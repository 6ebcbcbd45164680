"""Tagsets in which each position of a tag holds one category: PROIEL, Perseus, Prague and MULTEXT-East."""

import re
from collections.abc import Sequence

from sparv_gramprof.readers.tagsets.analysis import Analysis, tag_table

Position = tuple[str, dict[str, str]]
"""A category, and the value that each letter stands for."""


def _position(category: str, letters: str = "") -> Position:
    return category, {entry[0]: entry[2:] for entry in letters.split()}


def _features(letters: str, positions: Sequence[Position]) -> list[str]:
    """Return a feature for each filled position. A letter that is not listed is its own value."""
    filled = ((letter, *position) for letter, position in zip(letters, positions, strict=False) if letter not in "-_")
    values = ((category, names.get(letter, letter)) for letter, category, names in filled)
    return [f"{category}={value}" for category, value in values if category and value]


_PERSON, _NUMBER = _position("Person", "x:"), _position("Number", "s:Sing d:Dual p:Plur x:")
_TENSE = _position("Tense", "p:Pres i:Imp r:Perf s:Res a:Aor u:Past l:Pqp f:Fut t:FutPerf x:")
_MOOD = _position(
    "Mood", "i:Ind s:Sub m:Imp o:Opt n:Inf p:Part d:Ger g:Gdv u:Sup e:Ind,Sub f:Imp,Ind h:Imp,Sub t:Fin x: y:"
)
_VOICE = _position("Voice", "a:Act m:Mid p:Pass e:Mid,Pass d:Dep x:")
_GENDER = _position("Gender", "m:Masc f:Fem n:Neut c:Com p:Fem,Masc o:Masc,Neut r:Fem,Neut q:Fem,Masc,Neut x:")
_CASE = _position("Case", "n:Nom a:Acc o:Obl g:Gen c:Dat,Gen e:Acc,Dat d:Dat b:Abl i:Ins l:Loc v:Voc x: z:")
_DEGREE = _position("Degree", "p:Pos c:Cmp s:Sup x: z:")
_STRENGTH, _INFLECTION = _position("Strength", "w:Weak s:Strong t:Strong,Weak"), _position("")
_CLASSICAL = [_PERSON, _NUMBER, _TENSE, _MOOD, _VOICE, _GENDER, _CASE, _DEGREE, _STRENGTH, _INFLECTION]
_PROIEL_FIELDS = dict(zip("PERS NUMB TENS MOOD VOIC GEND CASE DEGR STRE INFL".split(), _CLASSICAL, strict=True))  # noqa: SIM905

_PROIEL_CLASSES = tag_table("""
A- Mo -> ADJ ; Df Du Dq -> ADV ; S- Py Ps Pt -> DET ; Ma -> NUM ; Nb -> NOUN ; Ne -> PROPN ; C- -> CCONJ ; G- -> SCONJ
Pd Px Pi Pp Pk Pc Pr -> PRON ; F- X- -> X ; N- -> PART ; I- -> INTJ ; R- -> ADP ; V- -> VERB
""")
_, _PERSEUS_CLASSES = _position(
    "", "n:NOUN v:VERB t:VERB a:ADJ d:ADV l:DET g:PART c:CCONJ r:ADP p:PRON m:NUM i:INTJ e:INTJ u:PUNCT x:X"
)
_, _PRAGUE_CLASSES = _position("", "N:NOUN A:ADJ P:PRON C:NUM V:VERB D:ADV R:ADP J:CCONJ T:PART I:INTJ Z:PUNCT")
_PRAGUE = [
    _position("Gender", "M:Masc I:MascInan F:Fem N:Neut Y:Masc,MascInan X:"),
    _position("Number", "S:Sing D:Dual P:Plur X:"),
    _position("Case", "1:Nom 2:Gen 3:Dat 4:Acc 5:Voc 6:Loc 7:Ins X:"),
    _position("Gender[psor]", "M:Masc F:Fem Z:Masc,Neut X:"),
    _position("Number[psor]", "S:Sing P:Plur X:"),
    _position("Person", "X:"),
    _position("Tense", "P:Pres R:Past F:Fut H:Past,Pres X:"),
    _position("Degree", "1:Pos 2:Cmp 3:Sup"),
    _position("Polarity", "A:Pos N:Neg"),
    _position("Voice", "A:Act P:Pass"),
]
_MULTEXT_TAG = re.compile(
    r"(N[cpg][mfnc-][spdt-]|A[fgspo-][pcse-][mfn-]|V[maocb][a-z-]|P[psdixrqgzyw-][123mfn-]|M[cordlms-][a-z-])"
    r"[a-z0-9-]{0,12}|(R[a-z]?|S[a-z]|C[cs]|Q|I|Y|X|Z|D[a-z][123-]|T[a-z][mfn-])[a-z-]{0,5}"
)
_, _MULTEXT_CLASSES = _position(
    "", "N:NOUN V:VERB A:ADJ P:PRON D:DET T:DET R:ADV S:ADP C:CCONJ M:NUM Q:PART I:INTJ Y:X X:X Z:PUNCT"
)
_MULTEXT_CASE = _position("Case", "n:Nom g:Gen d:Dat a:Acc v:Voc l:Loc i:Ins")
_MULTEXT = {"N": [_GENDER, _NUMBER, _MULTEXT_CASE], "A": [_DEGREE, _GENDER, _NUMBER, _MULTEXT_CASE]}


def proiel(tag: str) -> Analysis | None:
    """Analyse a part of speech such as `Nb`, or a morphology such as `-s---mn--i`."""
    if re.fullmatch(r"[123x-][sdpx-][a-z-]{7}[in-]", tag):
        return Analysis.of(None, _features(tag, _CLASSICAL))
    return _PROIEL_CLASSES.get(tag)


def proiel_field(name: str, letter: str) -> list[str] | None:
    """Return what a field of PROIEL's CoNLL-X files says, such as `CASE` and `n`. None if there is no such field."""
    return _features(letter, [_PROIEL_FIELDS[name]]) if name in _PROIEL_FIELDS and len(letter) == 1 else None


def perseus(tag: str) -> Analysis | None:
    """Analyse a tag of the Ancient Greek and Latin Dependency Treebanks, such as `n-s---mn-`."""
    if not re.fullmatch(r"[a-z-][123_-][sdp_-][a-z_-]{6}", tag):
        return None
    return Analysis.of(_PERSEUS_CLASSES.get(tag[0], "X"), _features(tag[1:], _CLASSICAL))


def prague(tag: str) -> Analysis | None:
    """Analyse a tag of the Prague treebanks and the Czech National Corpus, such as `NNFS1-----A----`."""
    if not re.fullmatch(r"[A-Z]\S[A-Z-][DPSWX-][1-7X-][A-Za-z0-9-]{10,11}", tag):
        return None
    pos = "SCONJ" if tag.startswith("J,") else _PRAGUE_CLASSES.get(tag[0], "X")
    return Analysis.of(pos, _features(tag[2:], _PRAGUE))


def multext(tag: str) -> Analysis | None:
    """Analyse a MULTEXT-East tag, such as `Ncmsn`.

    Only the first positions of nouns and adjectives mean the same in all its languages. The others are named by their
    word class and place, so the fourth letter of a verb is the category `V4`.
    """
    if not _MULTEXT_TAG.fullmatch(tag):
        return None
    named = _MULTEXT.get(tag[0], [])
    numbered = [_position(f"{tag[0]}{place}") for place in range(len(named) + 3, len(tag) + 1)]
    pos = {"Np": "PROPN", "Va": "AUX", "Cs": "SCONJ"}.get(tag[:2], _MULTEXT_CLASSES[tag[0]])
    return Analysis.of(pos, _features(tag[2:], [*named, *numbered]))
