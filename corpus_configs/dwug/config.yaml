# Ranking the words of a Diachronic Word Usage Graph data set by their change of meaning. See docs/contextual.md.
# It needs `pip install 'sparv-gramprof[embeddings]'`, and no parser.
#
# source/       The folder `data` of a data set, with a folder for each word that holds its uses.csv.
#               The data sets are listed at https://www.ims.uni-stuttgart.de/data/wugs (Schlechtweg et al.).
# graded.txt    A word and its degree of change on each line, with a tab between them: the columns `lemma` and
#               `change_graded` of the data set's stats_groupings.csv.
metadata: {id: dwug, language: eng}
import: {importer: "sparv_gramprof:dwug"}
export: {default: ["sparv_gramprof:all"]}
sparv_gramprof:
  period_attribute: grouping
  unit: text
  targets: graded.txt
  method: contextual
  gold:
    graded: graded.txt
