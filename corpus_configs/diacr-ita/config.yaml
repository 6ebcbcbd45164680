# DIACR-Ita, with the settings of Giulianelli, Kutuzov and Pivovarova (2021). See docs/paper.md.
#
# source/       features/italian/corpus*.json from https://github.com/glnmario/semchange-profiling
#               Or your own parse of the corpora, as source/corpus1.conllu or source/corpus1/*.conllu and so on.
#               Then change the importer to sparv_gramprof:conllu.
# targets.txt   test/targets.txt from https://github.com/diacr-ita/data (Basile et al.)
# truth/        test/gold.txt from there, saved as truth/binary.txt
metadata: {id: diacr-ita, language: ita}
import: {importer: "sparv_gramprof:profiles_json"}
export: {default: ["sparv_gramprof:all"]}
sparv_gramprof:
  path_pattern: '^(?P<period>corpus\d)'
  period_attribute: period
  periods: [corpus1, corpus2]
  targets: targets.txt
  method: paper
  gold:
    binary: truth/binary.txt
  # The top-level settings are the paper's best, separated-max. A grid names its experiments like basic-syntax.
  experiments:
    separated:
      grid: {combine: [morphology, average, max]}
    top43:
      morphology: bundles
      filter: 0
      labels: top
      grid: {combine: [morphology, syntax, average]}
    changepoint:
      morphology: features
      grid: {combine: [morphology, syntax, average]}
