# Swedish government reports (SOU), as older Sparv XML with <w> tokens, SUC tags and no dependencies (Humlab).
# Unpack sou_test_sparv3_xml.zip, below tests/test_data/ of https://github.com/humlab/penelope, to source/.
# A download from Språkbanken needs no unpacking: put the .xml.bz2 file in source/, and remove the last two options.
metadata:
  id: sou
  language: swe
import:
  importer: sparv_gramprof:sparv_xml
export:
  default: [sparv_gramprof:all]
sparv_gramprof:
  periods: ["1945-1959", "1960-1974"]
  path_pattern: 'sou_(?P<date>\d{4})' # The files have no <text> element with a date.
  unit: block # Six reports are too few to test, so this compares these particular reports, not their periods.
