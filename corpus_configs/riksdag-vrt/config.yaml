# Speeches in the Swedish parliament, as gzipped VRT without a header (Welfare State Analytics).
# Copy the .vrt.gz files below tests/test_data/source/ of https://github.com/welfare-state-analytics/pyriksprot
# to source/.
metadata:
  id: riksdag
  language: swe
import:
  importer: sparv_gramprof:vrt
export:
  default: [sparv_gramprof:all]
sparv_gramprof:
  columns: [word, lemma, pos, msd]
  text_element: speech
  periods: ["1950-1979", "1980-1999"]
  unit: who # One speaker's speeches are not independent.
