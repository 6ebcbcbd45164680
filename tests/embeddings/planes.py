"""A synthetic corpus in which *plane* gains a sense in 1920, *bank* has two senses throughout, and *dog* has one."""

import numpy as np

from tests.corpus import sentence

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SETTINGS = {"method": "contextual", "periods": "20 years", "unit": "text", "copies": "keep"}
SETTINGS |= {"embeddings": {"model": MODEL, "usages": 80}}
TARGETS = ["plane", "bank", "dog"]

# The subjects, verbs and places of each sense.
FRAMES = {
    "geometry": ("line axis curve vector circle", "intersect bisect touch", "angle point tangent coordinate"),
    "aircraft": ("passenger tourist pilot crew traveller", "catch board", "airport runway terminal gate"),
    "money": ("investor clerk lender thief broker", "rob repay sue", "loan deposit mortgage cheque"),
    "river": ("flood stream otter canoe current", "erode overflow reach", "reeds willow mud estuary"),
    "animal": ("boy girl farmer child shepherd", "feed walk pat", "kennel yard garden farm"),
}


def usage(word, sense, random):
    subject, verb, place = (random.choice(each.split()) for each in FRAMES[sense])
    number = "Plur" if sense == "geometry" and random.random() < 0.8 else "Sing"
    return sentence(
        "The|the|DET|_|2|det",
        f"{subject}|{subject}|NOUN|Number=Sing|4|nsubj",
        "will|will|AUX|_|4|aux",
        f"{verb}|{verb}|VERB|_|0|root",
        "the|the|DET|_|6|det",
        f"{word}{'s' * (number == 'Plur')}|{word}|NOUN|Number={number}|4|obj",
        "at|at|ADP|_|9|case",
        "the|the|DET|_|9|det",
        f"{place}|{place}|NOUN|Number=Sing|4|obl",
    )


def write_planes(folder):
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(1)
    for year in range(1880, 1960, 2):
        text = f"# newdoc id = text-{year}\n# date = {year}\n"
        for _ in range(3):
            text += usage("plane", "aircraft" if year >= 1920 and random.random() < 0.7 else "geometry", random)
            text += usage("bank", random.choice(["money", "river"]), random)
            text += usage("dog", "animal", random)
        (folder / f"{year}.conllu").write_text(text)
    return folder
