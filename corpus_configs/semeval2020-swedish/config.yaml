# SemEval-2020 Task 1, Swedish, with the settings of Giulianelli, Kutuzov and Pivovarova (2021). See docs/paper.md.
#
# source/       features/swedish/corpus*.json from https://github.com/glnmario/semchange-profiling
#               Or your own parse of the corpora, as source/corpus1.conllu or source/corpus1/*.conllu and so on.
#               Then change the importer to sparv_gramprof:conllu.
# targets.txt   From the task's Swedish data (Schlechtweg et al.), which also has the corpora:
# truth/        https://www.ims.uni-stuttgart.de/en/research/resources/corpora/sem-eval-ulscd/
metadata: {id: semeval2020-swedish, language: swe}
import: {importer: "sparv_gramprof:profiles_json"}
export: {default: ["sparv_gramprof:all"]}
sparv_gramprof:
  path_pattern: '^(?P<period>corpus\d)'
  period_attribute: period
  periods: [corpus1, corpus2]
  targets: targets.txt
  method: paper
  gold:
    graded: truth/graded.txt
    binary: truth/binary.txt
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
    top43:
      morphology: bundles
      filter: 0
      labels: top
      grid: {combine: [morphology, syntax, average]}
    changepoint:
      morphology: features
      grid: {combine: [morphology, syntax, average]}
