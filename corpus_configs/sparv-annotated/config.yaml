# A corpus that Sparv has annotated, read through Sparv's own XML importer: six Swedish government reports (SOU).
# Unpack the SOU files (sou_1945_1.xml...) in tests/test_data of https://github.com/humlab/penelope to source/, or use
# any XML export from Sparv. For large files, the importer sparv_gramprof:sparv_xml is much faster.
metadata:
  id: sou
  language: swe
import:
  importer: xml_import:parse
export:
  default:
    - sparv_gramprof:all # The only line that a corpus with dates in its texts has to add.
sparv_gramprof:
  path_pattern: 'sou_(?P<date>\d{4})'
  periods: [1945-1955, 1960-1970]
