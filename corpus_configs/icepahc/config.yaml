# The Icelandic Parsed Historical Corpus in Universal Dependencies (Arnardóttir et al., CC BY-SA 4.0).
# Copy the files in not-to-release/CoNLLU of https://github.com/UniversalDependencies/UD_Icelandic-IcePaHC to source/.
metadata:
  id: icepahc
  name: {eng: IcePaHC}
  language: isl
import:
  importer: sparv_gramprof:conllu
export:
  default: [sparv_gramprof:all]
sparv_gramprof:
  # Files are named like 1250.sturlunga.nar-sag.conllu.
  path_pattern: '(?P<date>\d{4})\.[^.]+\.(?P<genre>[a-z]+)'
  periods: ["1150-1499", "1800-2008"]
  # Genre and time are confounded here. To compare like with like:
  # strata: genre
  # docs/studies.md works through these.
  variables:
    object order:
      context: 'pattern { V [upos=VERB, VerbForm=Inf|Sup|Part]; O [upos=NOUN]; V -[obj]-> O }'
      variants: {VO: 'pattern { V << O }', OV: 'pattern { O << V }'}
      by: genre
    progressive:
      variants: {vera að: '[lemma="vera"] [pos="PRON|ADV"]{0,2} "að" [pos="VERB" & feats contains "VerbForm=Inf"]'}
