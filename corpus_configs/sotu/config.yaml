# Raw English text, parsed with Stanza: 233 State of the Union addresses, 1790-2021 (PDDL / CC0).
# Copy data/*.txt from https://github.com/stdlib-js/datasets-sotu to source/, then run `sparv run`.
metadata:
  id: sotu
  language: eng
import:
  importer: text_import:parse
classes:
  token: sparv_gramprof.token # Selects the Stanza annotator. Its models are downloaded on the first run.
export:
  default:
    - sparv_gramprof:all
sparv_gramprof:
  path_pattern: '(?P<date>\d{4})_(?P<president>.+)_(?P<party>[a-z]+)\.txt'
  periods: [1790-1913, 1914-2021]
  unit: president
  # With a list of words, only their sentences are parsed:
  # targets: [state, people, power]
