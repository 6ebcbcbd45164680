"""A synthetic language with a spelling reform, and a tagger that only knows the new spelling."""

from itertools import product
from random import Random

from tests.corpus import sentence

REFORM_YEAR, SHIFT_YEAR = 1860, 1890
OLD = {"kv": "qv", "f": "ph"}
_SYLLABLES = Random(1).sample(["".join(each) for each in product("bdglmnrst", "aeiou", "lmnrs", "bdgt")], 60)
RESPELLED = [start + stem for start, stem in zip(["kva", "fo"] * 12, _SYLLABLES, strict=False)]
PLAIN = ["ro" + stem for stem in _SYLLABLES[24:48]]
VERBS = ["be" + stem for stem in _SYLLABLES[48:]]
MISPARSED, SHIFTED, AT_REFORM = RESPELLED[:4], [RESPELLED[4], PLAIN[0]], RESPELLED[5]
"""The parser errs on the first. The next really turn oblique in 1890, and the last really gains plurals in 1860."""


def old(word):
    for new, earlier in OLD.items():
        word = word.replace(new, earlier)
    return word


def write_reform(folder, texts=48, length=260, mixed=False, reform=True, ending=False, seed=1):
    """Write a file for each text, dated evenly from 1800 to 1919.

    The tagger takes an old singular for a lemma of its own and finds the lemma of an old plural, so `lemma` splits.
    If the texts are `mixed`, the old spelling fades within them. With `ending`, past tenses go from -o to -e.
    """
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(seed)
    for number in range(texts):
        year = 1800 + number * 120 // texts
        old_share = 1 / (1 + 2 ** ((year - REFORM_YEAR) / 5)) if mixed else year < REFORM_YEAR
        lines = []
        for _ in range(length):
            verb = random.choice(VERBS)
            form = verb + ("o" if ending and year < REFORM_YEAR else "e")
            nouns = [_noun(random, year, reform and random.random() < old_share) for _ in range(2)]
            lines.append(sentence((form, verb, "VERB", "Tense=Past"), *nouns))
        (folder / f"{year}.conllu").write_text(f"# newdoc id = t{number}\n# date = {year}\n{''.join(lines)}")
    return folder


def _noun(random, year, is_old):
    lemma = random.choice(RESPELLED + PLAIN)
    plural = random.random() < (0.8 if lemma == AT_REFORM and year >= REFORM_YEAR else 0.35)
    oblique = random.random() < (0.85 if lemma in SHIFTED and year >= SHIFT_YEAR else 0.2)
    form, feats, relation = lemma + "ar" * plural, f"Number={'Plur' if plural else 'Sing'}", "obl" if oblique else "obj"
    if not is_old or old(form) == form:
        return form, lemma, "NOUN", feats, "1", relation
    relation = "appos" if lemma in MISPARSED and random.random() < 0.7 else relation
    if random.random() < 0.1:
        return old(form), old(form), "ADJ", "Degree=Pos", "1", relation
    return old(form), lemma if plural else old(form), "NOUN", feats, "1", relation
