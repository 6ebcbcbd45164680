"""Tags in plain words. A tag that is not known here is shown as it is written."""

_IN_THE = {
    "Number": {"Sing": "singular", "Plur": "plural", "Dual": "dual"},
    "Case": {"Nom": "nominative", "Acc": "accusative", "Dat": "dative", "Gen": "genitive", "Abl": "ablative"}
    | {"Voc": "vocative", "Loc": "locative", "Ins": "instrumental", "Par": "partitive"},
    "Definite": {"Def": "definite form", "Ind": "indefinite form"},
    "Degree": {"Pos": "positive", "Cmp": "comparative", "Sup": "superlative"},
    "Gender": {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter", "Com": "common gender"},
    "Mood": {"Ind": "indicative", "Sub": "subjunctive", "Imp": "imperative", "Cnd": "conditional"},
    "Tense": {"Pres": "present tense", "Past": "past tense", "Fut": "future tense", "Imp": "imperfect"},
    "Aspect": {"Perf": "perfective", "Imp": "imperfective", "Prog": "progressive"},
    "Voice": {"Act": "active", "Pass": "passive", "Mid": "middle voice"},
    "Person": {"1": "first person", "2": "second person", "3": "third person"},
    "VerbForm": {"Fin": "finite forms", "Inf": "infinitive", "Part": "participle", "Sup": "supine", "Ger": "gerund"},
}
_RELATIONS = {
    "acl": "a clause that modifies a noun",
    "acl:relcl": "a relative clause",
    "advcl": "an adverbial clause",
    "advmod": "an adverbial modifier",
    "amod": "an adjectival modifier",
    "appos": "an apposition",
    "aux": "an auxiliary",
    "case": "an adposition",
    "cc": "a coordinator",
    "ccomp": "a complement clause",
    "compound": "a part of a compound",
    "compound:prt": "a verb particle",
    "conj": "a conjunct",
    "cop": "a copula",
    "csubj": "a clausal subject",
    "det": "a determiner",
    "expl": "an expletive",
    "fixed": "a part of a fixed expression",
    "flat:name": "a part of a name",
    "iobj": "an indirect object",
    "mark": "a clause marker",
    "nmod": "a nominal modifier",
    "nmod:poss": "a possessor",
    "nsubj": "a subject",
    "nsubj:pass": "a passive subject",
    "nummod": "a numeral modifier",
    "obj": "an object",
    "obl": "an oblique",
    "punct": "a punctuation mark",
    "root": "the head of the sentence",
    "vocative": "a term of address",
    "xcomp": "an open complement",
}
_CLASSES = {"NOUN": "nouns", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs", "PRON": "pronouns"} | {
    "PROPN": "proper nouns",
    "DET": "determiners",
    "AUX": "auxiliaries",
    "ADP": "adpositions",
    "NUM": "numerals",
}
POOLED = "(other)"


def measure(subject: str, category: str, value: str) -> str:
    """Name a share, such as "use of X in the plural"."""
    kind, _, slot = category.partition(":")
    if value in _IN_THE.get(category, ()):
        return f"use of {subject} in the {_IN_THE[category][value]}"
    if category == "deprel":
        return f"use of {subject} as {_RELATIONS.get(value, value)}"
    if category == "dependent":
        gloss = f" ({_RELATIONS[value]})" if value in _RELATIONS else ""
        return f"share of {value}{gloss} among the dependents of {subject}"
    filler = "rarer words" if value == POOLED else f"“{value}”"
    if category == "function":
        return f"share of {filler} among the function words that go with {subject}"
    if category == "construction:preposition":
        return f"use of {subject} {'without a preposition' if value == '(none)' else f'with the preposition {filler}'}"
    if kind == "filler" and slot:
        if slot.endswith("-of"):
            return f"share of {filler} among the words that have {subject} as {slot.removesuffix('-of')}"
        return f"share of {filler} in the {slot} slot of {subject}"
    if kind == "form" and slot:
        return f"share of {filler} among the forms of {subject} with {slot}"
    return f"use of {subject} with {value if category in ('feature', 'bundle') else f'{slot or kind} = {value}'}"


def relation_name(relation: str) -> str:
    """Name a dependency relation, such as "an object"."""
    return _RELATIONS.get(relation, relation)


def trait(category: str, value: str) -> str:
    """Complete "it is used", such as with "in the plural"."""
    return measure("\0", category, value).partition("\0 ")[2]


def members(word_class: str) -> str:
    """Name the words of a class, such as "nouns"."""
    return _CLASSES.get(word_class, f"{word_class} words")


def units(kind: str) -> str:
    """Name what is resampled."""
    known = {"text": "whole texts", "work": "whole works", "block": "blocks of sentences", "token": "single tokens"}
    return known.get(kind, f"groups of texts with the same {kind}")
