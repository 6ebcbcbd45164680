"""Raw text that our own importers read."""

import gzip

from sparv_gramprof.readers.raw import read_raw

SETTINGS = {"encoding": "utf-8", "keep_control_chars": False, "normalize": "NFC"}


def test_each_line_of_a_compressed_file_is_a_paragraph(tmp_path):
    (path := tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"one line\r\nanother"))
    assert read_raw(path, "lines", SETTINGS) == [("one line\n\nanother", {})]
    assert read_raw(path, "text", SETTINGS) == [("one line\nanother", {})]


def test_tei_gives_its_running_text_and_its_header(tmp_path):
    (path := tmp_path / "a.xml").write_text("""<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="n1">
        <teiHeader><fileDesc><titleStmt><title>Mill</title></titleStmt><publicationStmt><date>2020</date>
        </publicationStmt><sourceDesc><bibl><date>1851</date></bibl></sourceDesc></fileDesc></teiHeader>
        <text><body><head>One</head><p>The <hi>b</hi>oat<note>An editor's.</note> pas-
        <lb break="no"/>sed <fw>12</fw><choice><sic>teh</sic><corr>the</corr></choice><lb/>mill.</p>
        </body></text></TEI>""")
    attributes = {"title": "Mill", "date": "1851", "id": "n1"}
    assert read_raw(path, "raw_tei", SETTINGS) == [("One\n\nThe boat passed the mill.", attributes)]
