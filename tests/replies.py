"""A small synthetic corpus with one of each thing that a reader may look for in a report.

No text is from 1840–1859. In 1880 the noun “reply” goes from singular subjects to plural objects, and gains an
adjective. In 1820 “hat” turns to the singular. “house” is far commoner, and is now and then all sorts of things.
"""

SETTINGS = {"periods": "20 years", "unit": "text", "max_permutations": 2000, "spelling": False}
YEARS = [year for year in range(1800, 1920, 4) if not 1840 <= year < 1860]
STEADY = [
    f"{start}{end}" for start in ("ba", "do", "fi", "gu", "ke", "lo", "mi", "nu", "pa", "so") for end in "bcdfgklmnprst"
]
RARE = [f"rare{letter}" for letter in "abcdefghij"]
ROLES = ["nsubj"] * 30 + ["obl", "nmod", "conj", "appos", "iobj", "vocative"] * 4 + ["obj"]
PADDING = [("la", "la", "INTJ", "_", "discourse")] * 35


def _noun(lemma, number, relation, plural=None):
    return (plural or f"{lemma}s" if number == "Plur" else lemma, lemma, "NOUN", f"Number={number}", relation)


def _clause(noun, modifier=("the", "the", "DET", "_", "det"), after=()):
    """The verb is the root, and the modifier depends on the noun, from which an emoji divides it."""
    tokens = [("saw", "see", "VERB", "_", "root"), modifier, ("🙂 🙂", "smile", "SYM", "_", "dep"), noun, *after]
    heads = [0, 4, 1, 1, *[1] * len(after)]
    rows = (
        f"{number}\t{form}\t{lemma}\t{pos}\t_\t{feats}\t{head}\t{relation}\t_\t_\n"
        for number, ((form, lemma, pos, feats, relation), head) in enumerate(zip(tokens, heads, strict=True), 1)
    )
    return "".join(rows) + "\n"


def write_replies(folder):
    for place, year in enumerate(YEARS):
        if year < 1880:
            clauses = [_clause(_noun("reply", "Sing", "nsubj"), after=PADDING)] * 4
        else:
            clauses = [_clause(_noun("reply", "Plur", "obj", "replies"), ("kind", "kind", "ADJ", "_", "amod"))] * 4
        clauses += [_clause(_noun("hat", "Plur" if year < 1820 else "Sing", "nsubj"))] * 5
        clauses += [_clause(_noun("hat", "Plur", "nsubj"))]
        clauses += [_clause(_noun("house", "Sing", role)) for role in ROLES]
        clauses += [_clause(_noun(lemma, "Sing", "nsubj")) for lemma in ["counterreply"] * 7 + STEADY]
        clauses += [_clause(("house", "house", "VERB", f"Tense={'Past' if year < 1880 else 'Pres'}", "conj"))] * 3
        clauses += [_clause(_noun(RARE[place % len(RARE)], "Sing", "nsubj"))]
        (folder / f"{year}.conllu").write_text(f"# newdoc id = t{year}\n# date = {year}\n{''.join(clauses)}", "utf-8")
    return folder
