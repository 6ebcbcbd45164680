"""The files of Giulianelli, Kutuzov and Pivovarova's scripts, which are both read and written.

`corpus1_morph.json` and its siblings hold `{word: {feature bundle or relation: count}}` for one period.
"""

from sparv_gramprof.model.counts import DEPENDENT, DEPREL, FEATS

KINDS = {"reverse_synt": DEPENDENT, "synt": DEPREL, "morph": FEATS}
"""How a file's name ends, and the category of what it counts."""
