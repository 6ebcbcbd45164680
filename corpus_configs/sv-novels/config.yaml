# Swedish novels of 1800-1940 from Litteraturbanken (Stymne, Håkansson, Östman and Svedjedal, CC BY 4.0).
# Copy the files in data/parsed of https://github.com/UppsalaNLP/UU_SwedishNovels_1800-1940 to source/.
metadata:
  id: sv-novels
  name: {eng: Swedish novels 1800–1940}
  language: swe
import:
  importer: sparv_gramprof:conllu
export:
  default: [sparv_gramprof:all]
sparv_gramprof:
  # Files are named like LB_AgrellA_EnLappbok_1919_etext.conllu. The last year in the name is the date.
  path_pattern: 'LB_(?P<author>[^_]+)_.*_(?P<date>\d{4})_'
  periods: decade
  # Many authors wrote several works. To rule out that a change is only one author's habit:
  # unit: author
