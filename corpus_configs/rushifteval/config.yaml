# RuShiftEval, with the settings of Giulianelli, Kutuzov and Pivovarova (2021). See docs/paper.md.
#
# source/       features/russian/corpus*.json from https://github.com/glnmario/semchange-profiling
#               Or your own parse of the corpora, as source/corpus1.conllu or source/corpus1/*.conllu and so on.
#               Then change the importer to sparv_gramprof:conllu.
# truth/annotated_testset.tsv
#               From https://github.com/akutuzov/rushifteval_public (Kutuzov and Pivovarova)
# targets.txt   cut -f1 truth/annotated_testset.tsv > targets.txt
metadata: {id: rushifteval, language: rus}
import: {importer: "sparv_gramprof:profiles_json"}
export: {default: ["sparv_gramprof:all"]}
sparv_gramprof:
  path_pattern: '^(?P<period>corpus\d)'
  period_attribute: period
  periods: [corpus1, corpus2, corpus3]
  targets: targets.txt
  method: paper
  gold:
    # The file has a column for each pair, in this order. Its values are relatedness: higher means less change.
    graded:
      corpus1 to corpus2: truth/annotated_testset.tsv
      corpus2 to corpus3: truth/annotated_testset.tsv
      corpus1 to corpus3: truth/annotated_testset.tsv
    reversed: true
  # The top-level settings are the paper's best, separated-max. A grid names its experiments like basic-syntax.
  experiments:
    basic:
      morphology: bundles
      filter: 0
      grid: {combine: [morphology, syntax, average]}
    filtered:
      morphology: bundles
      grid: {combine: [morphology, syntax, average]}
    separated:
      grid: {combine: [morphology, average, max]}
