# Ranking words by their change of meaning, beside the paper's method and the per-slot method. See docs/semantic.md.
#
# source/       Parsed text of the two periods, as corpus1.conllu and corpus2.conllu, or in folders with these names.
#               For English, parse the corpora of SemEval-2020 Task 1 (Schlechtweg et al.), for example with Stanza:
#               https://www.ims.uni-stuttgart.de/data/sem-eval-ulscd
# targets.txt   From the same download
# truth/        From the same download. Without gold labels, remove `gold` and `experiments`.
metadata: {id: meaning-change, language: eng}
import: {importer: "sparv_gramprof:conllu"}
export: {default: ["sparv_gramprof:all"]}
sparv_gramprof:
  path_pattern: '^(?P<period>corpus\d)'
  period_attribute: period
  periods: [corpus1, corpus2]
  targets: targets.txt
  method: semantic
  gold:
    graded: truth/graded.txt
  experiments:
    paper: {method: paper}
    slots: {method: slots}
