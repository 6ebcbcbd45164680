"""The tags of the Stockholm-Umeå Corpus and the Mamba-Dep relations, which Sparv gives for Swedish."""

import re

from sparv_gramprof.readers.tagsets.analysis import Analysis

_TAG = re.compile(
    r"(AB|DT|HA|HD|HP|HS|IE|IN|JJ|KN|MAD|MID|NN|PAD|PC|PL|PM|PN|PP|PS|RG|RO|SN|UO|VB)(\.([A-Z]{3}(\+[A-Z]{3})?|AN|-))*"
)
MAMBA_RELATIONS = frozenset(
    """++ +A +F AA AG AN AT CA CJ DB DT EF EO ES ET FO FP FS FV HA HD I? IC IF IG IK IM IO IP IQ IR IS IT IU IV JC JG JR
    JT KA MA MD MS NA OA OO OP PA PL PR PT RA SP SS TA UA UK VA VG VO VS XA XF XT XX YY""".split()  # noqa: SIM905
)


def suc(tag: str) -> Analysis | None:
    """Analyse a tag such as `NN.UTR.SIN.IND.NOM` by Sparv's mapping."""
    if not is_suc(tag):
        return None
    from sparv.api.util.tagsets import pos_to_upos, suc_to_feats

    word_class = _dotted(tag).partition(".")[0]
    # Sparv's mapping still has the tag of UD version 1 for conjunctions.
    pos = "CCONJ" if word_class == "KN" else pos_to_upos(word_class, "swe", "SUC")
    return Analysis.of(pos, suc_to_feats(word_class, _dotted(tag)))


def is_suc(tag: str) -> bool:
    """Say whether a tag is well formed."""
    return bool(_TAG.fullmatch(_dotted(tag)))


def suc_tags() -> list[str]:
    """Return all SUC tags, as Sparv writes them."""
    from sparv.api.util.tagsets import tagmappings

    return sorted(tagmappings.tags.suc_tags)


def _dotted(tag: str) -> str:
    """Write `PN|UTR/NEU|PLU` and `PN UTR/NEU PLU` in Sparv's way."""
    return re.sub(r"[| ]", ".", tag.strip("| ")).replace("/", "+")
