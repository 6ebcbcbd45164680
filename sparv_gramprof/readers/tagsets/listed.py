"""Tagsets in which each tag is a name of its own: Penn, CLAWS and STTS."""

import re

from sparv_gramprof.readers.tagsets.analysis import Analysis, tag_table

_PENN = tag_table("""
NN -> NOUN Number=Sing ; NNS -> NOUN Number=Plur ; NNP NP -> PROPN Number=Sing ; NNPS NPS -> PROPN Number=Plur
JJ -> ADJ Degree=Pos ; JJR -> ADJ Degree=Cmp ; JJS -> ADJ Degree=Sup ; AFX -> ADJ
RB -> ADV ; RBR -> ADV Degree=Cmp ; RBS -> ADV Degree=Sup ; WRB -> ADV PronType=Int,Rel
VB VV VH VD -> VERB VerbForm=Inf ; MD -> AUX VerbForm=Fin
VBD VVD VHD VDD -> VERB Tense=Past VerbForm=Fin ; VBN VVN VHN VDN -> VERB Tense=Past VerbForm=Part
VBG VVG VHG VDG -> VERB VerbForm=Ger ; VBP VVP VHP VDP -> VERB Tense=Pres VerbForm=Fin
VBZ VVZ VHZ VDZ -> VERB Number=Sing Person=3 Tense=Pres VerbForm=Fin
PRP PP -> PRON PronType=Prs ; PRP$ PP$ PPZ -> PRON Poss=Yes PronType=Prs ; EX -> PRON
WP -> PRON PronType=Int,Rel ; WP$ -> PRON Poss=Yes PronType=Int,Rel ; WDT -> DET PronType=Int,Rel ; DT PDT -> DET
IN -> ADP ; IN/that -> SCONJ ; CC -> CCONJ ; CD -> NUM ; TO POS RP -> PART ; UH -> INTJ
SYM $ # -> SYM ; FW LS ADD GW XX -> X ; SENT . , : ( ) `` '' " -LRB- -RRB- HYPH NFP -> PUNCT
""")

_CLAWS_VERBS = """
V_I -> VERB VerbForm=Inf ; V_0 V_B -> VERB Tense=Pres VerbForm=Fin ; V_G V_GK -> VERB VerbForm=Ger
V_D -> VERB Tense=Past VerbForm=Fin ; V_N V_NK -> VERB Tense=Past VerbForm=Part
V_Z -> VERB Number=Sing Person=3 Tense=Pres VerbForm=Fin
"""
_CLAWS_SHARED = "\n".join(_CLAWS_VERBS.strip().replace("_", verb) for verb in "BDHV")
_CLAWS5 = tag_table(f"""{_CLAWS_SHARED}
NN0 -> NOUN ; NN1 -> NOUN Number=Sing ; NN2 -> NOUN Number=Plur ; NP0 -> PROPN ; VM0 -> AUX VerbForm=Fin
AJ0 -> ADJ Degree=Pos ; AJC -> ADJ Degree=Cmp ; AJS -> ADJ Degree=Sup ; ORD -> ADJ NumType=Ord ; CRD -> NUM
AV0 -> ADV ; AVQ -> ADV PronType=Int,Rel ; AVP TO0 POS XX0 -> PART ; AT0 DT0 -> DET ; DTQ -> DET PronType=Int,Rel
DPS -> PRON Poss=Yes PronType=Prs ; PNP -> PRON PronType=Prs ; PNX -> PRON PronType=Prs Reflex=Yes ; EX0 -> PRON
PNI -> PRON PronType=Ind ; PNQ -> PRON PronType=Int,Rel ; PRF PRP -> ADP ; CJC -> CCONJ ; CJS CJT -> SCONJ
ITJ -> INTJ ; UNC ZZ0 -> X ; PUL PUN PUQ PUR -> PUNCT
""")
_CLAWS7 = tag_table(f"""{_CLAWS_SHARED}
VBM -> VERB Number=Sing Person=1 Tense=Pres VerbForm=Fin ; VBR -> VERB Tense=Pres VerbForm=Fin
VBDZ -> VERB Number=Sing Tense=Past VerbForm=Fin ; VBDR -> VERB Tense=Past VerbForm=Fin ; VM VMK -> AUX VerbForm=Fin
NN NNA NNB NNO NNU -> NOUN ; NN1 ND1 NNL1 NNT1 NNU1 -> NOUN Number=Sing ; NN2 NNL2 NNO2 NNT2 NNU2 -> NOUN Number=Plur
NP -> PROPN ; NP1 NPD1 NPM1 -> PROPN Number=Sing ; NP2 NPD2 NPM2 -> PROPN Number=Plur
JJ JK -> ADJ Degree=Pos ; JJR -> ADJ Degree=Cmp ; JJT -> ADJ Degree=Sup ; MD -> ADJ NumType=Ord
RA REX RG RL RR RT -> ADV ; RGR RRR -> ADV Degree=Cmp ; RGT RRT -> ADV Degree=Sup
RGQ RGQV RRQ RRQV -> ADV PronType=Int,Rel ; RP RPK TO GE XX -> PART
AT DA DB DD -> DET ; AT1 DA1 DD1 -> DET Number=Sing ; DA2 DB2 DD2 -> DET Number=Plur
DAR -> DET Degree=Cmp ; DAT -> DET Degree=Sup ; DDQ DDQGE DDQV -> DET PronType=Int,Rel
APPGE PPGE -> PRON Poss=Yes PronType=Prs ; PN PN1 PNX1 -> PRON PronType=Ind ; PNQO PNQS PNQV -> PRON PronType=Int,Rel
PPH1 PPY -> PRON PronType=Prs ; PPX1 PPX2 -> PRON PronType=Prs Reflex=Yes ; EX -> PRON
PPHS1 PPIS1 -> PRON Case=Nom Number=Sing PronType=Prs ; PPHS2 PPIS2 -> PRON Case=Nom Number=Plur PronType=Prs
PPHO1 PPIO1 -> PRON Case=Acc Number=Sing PronType=Prs ; PPHO2 PPIO2 -> PRON Case=Acc Number=Plur PronType=Prs
IF II IO IW -> ADP ; CC CCB -> CCONJ ; BCL CS CSA CSN CST CSW -> SCONJ ; MC MC1 MC2 MCGE MCMC MF -> NUM ; UH -> INTJ
FO FU FW ZZ1 ZZ2 NULL -> X ; Y . , : ! ? ( ) " - ... -> PUNCT
""")

_STTS = tag_table("""
NN -> NOUN ; NE NNE -> PROPN ; ADJA -> ADJ ; ADJD -> ADJ Variant=Short ; ADV PAV PROAV PWAV -> ADV ; CARD -> NUM
VVFIN -> VERB VerbForm=Fin ; VVIMP -> VERB Mood=Imp VerbForm=Fin ; VVINF VVIZU -> VERB VerbForm=Inf
VVPP -> VERB VerbForm=Part ; VAFIN VMFIN -> AUX VerbForm=Fin ; VAIMP -> AUX Mood=Imp VerbForm=Fin
VAINF VMINF -> AUX VerbForm=Inf ; VAPP VMPP -> AUX VerbForm=Part ; APPR APPRART APPO APZR -> ADP
ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT -> DET ; PDS PIS PPER PPOSS PRELS PRF PWS -> PRON ; KON KOKOM -> CCONJ
KOUI KOUS -> SCONJ ; PTKA PTKANT PTKNEG PTKVZ PTKZU -> PART ; ITJ -> INTJ ; FM TRUNC XY -> X ; $. $, $( -> PUNCT
""")


def penn(tag: str) -> Analysis | None:
    """Analyse a tag of the Penn Treebank, or of the variants that TreeTagger and Sketch Engine use."""
    return _PENN.get(tag)


def claws5(tag: str) -> Analysis | None:
    """Analyse a tag of the British National Corpus. Of two, as in `NN1-VVB`, the first is the likelier."""
    return _CLAWS5.get(tag.upper().partition("-")[0])


def claws7(tag: str) -> Analysis | None:
    """Analyse a tag as COHA and COCA write it: `nn1_jj@` is most likely `NN1`, and `ii21` is part of an `II`."""
    first = re.split(r"[_@%]", tag.upper())[0]
    return _CLAWS7.get(first) or _CLAWS7.get(re.sub(r"[2-9][1-9]$", "", first))


def stts(tag: str) -> Analysis | None:
    """Analyse a tag of the Stuttgart-Tübingen tagset. The Deutsches Textarchiv adds a language, as in `FM.la`."""
    return _STTS.get("FM" if tag.startswith("FM.") else tag)
