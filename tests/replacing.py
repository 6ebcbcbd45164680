"""Small synthetic corpora in which words rise, fall, replace each other and change together."""

import numpy as np

from tests.corpus import sentence

CHANGE_YEAR = 1860
BODY, KIN = ["arm", "eye", "hand", "breast"], ["mother", "father", "sister"]
SETTINGS = {"periods": "20 years", "strata": ["genre"], "unit": "text"}


def write_replacing(folder, seed=0):
    """Write 72 texts.

    Each writer divides one need between *whilst* and *while*, and later ones prefer *while*. *Because* has the same
    grammar and rises on its own, and *carriage*, *engine* and *thus* rise or fall on their own too. *And* rises a
    little, one late text is about whales, and *amen* belongs to sermons, which become rare. *My* is as common as
    ever, but is tagged differently in late texts.
    """
    random, texts = np.random.default_rng(seed), []
    for number in range(72):
        year = 1800 + number * 120 // 72
        late = year >= CHANGE_YEAR
        is_sermon = (number % 6 == 0) if late else (number % 6 != 0)
        modern = random.beta(*((4, 1.5) if late else (1.5, 4)))
        means = {
            "whilst|SCONJ": 30 * (1 - modern),
            "while|SCONJ": 30 * modern,
            "because|SCONJ": 15 if late else 4,
            "carriage|NOUN": 2 if late else 8,
            "engine|NOUN": 8 if late else 2,
            "thus|ADV": 3 if late else 14,
            "whale|NOUN": 200 if number == 60 else 1,
            "amen|INTJ": 8 if is_sermon else 1,
            "and|CCONJ": 130 if late else 100,
            "my|DET": 2 if late else 12,
            "my|PRON": 12 if late else 2,
            "go|VERB": 300,
        }
        tokens = [f"{word.split('|')[0]}|{word}" for word, mean in means.items() for _ in range(random.poisson(mean))]
        lines = ["go|go|VERB", *random.permutation(tokens).tolist()]
        about = {"newdoc": f"t{number}", "date": year, "genre": "sermon" if is_sermon else "novel"}
        texts.append(sentence(lines[0], **about))
        texts += [sentence(lines[0], *lines[start : start + 9]) for start in range(1, len(lines), 9)]
    (folder / "texts.conllu").write_text("".join(texts), encoding="utf-8")
    return folder


def write_grouped(folder):
    """Write 48 texts in which nouns change their share of definite forms or of plurals.

    `BODY` grows more definite in 1840 and `KIN` in 1880. In 1840, *horse* and *carriage* grow less definite, and *lass*
    alone loses its plural. *House* stays the same.
    """
    random, texts = np.random.default_rng(0), []
    for number in range(48):
        year = 1800 + number * 120 // 48
        definite = dict.fromkeys(BODY, 0.7 if year >= 1840 else 0.2) | dict.fromkeys(KIN, 0.7 if year >= 1880 else 0.2)
        definite |= dict.fromkeys(["horse", "carriage"], 0.2 if year >= 1840 else 0.7) | {"lass": 0.4, "house": 0.4}
        texts.append(sentence("go|go|VERB", newdoc=f"t{number}", date=year))
        for lemma in random.choice(list(definite), 130):
            plural = 0.7 if lemma == "lass" and year < 1840 else 0.2
            feats = f"Definite={'Def' if random.random() < definite[lemma] else 'Ind'}"
            feats += f"+Number={'Plur' if random.random() < plural else 'Sing'}"
            texts.append(sentence(f"{lemma}|{lemma}|NOUN|{feats}"))
    (folder / "texts.conllu").write_text("".join(texts), encoding="utf-8")
    return folder
