"""TEI in the shapes of ELTeC, ParlaMint and the Deutsches Textarchiv, with words of our own."""

import random

import pytest

from tests.corpus import sentence

COLUMNS = ["sentence", "id", "form", "lemma", "pos", "feats", "head", "deprel"]
WORD = '<s><w lemma="a" pos="NOUN">a</w></s>'
PUBLISHED = '<publicationStmt><date when="2020-07-18"/></publicationStmt>'


def document(body, source="", profile=""):
    header = (
        f"<teiHeader><fileDesc><titleStmt><title>The <hi>Mill</hi></title><author><forename>Ann</forename><surname>Lee"
        f"</surname></author></titleStmt>{PUBLISHED}<sourceDesc>{source}</sourceDesc></fileDesc>"
        f"<profileDesc>{profile}</profileDesc><revisionDesc><change><date>1750</date></change></revisionDesc></teiHeader>"
    )
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="d1">\n{header}\n<text><body>\n{body}\n</body></text></TEI>'
    )


@pytest.mark.parametrize(
    ("source", "profile", "date"),
    [
        (
            '<bibl type="digitalSource"><date>2015</date></bibl><bibl type="printSource"><date>1883</date></bibl>',
            "",
            "1883",
        ),
        (
            '<bibl type="printSource"><date>1920</date></bibl><bibl type="firstEdition"><date>1851</date></bibl>',
            "",
            "1851",
        ),
        ('<biblFull><publicationStmt><date type="publication">1774</date></publicationStmt></biblFull>', "", "1774"),
        ("<bibl><author>Lee <date>1801</date></author><date>Lisboa, Maio de 1893</date></bibl>", "", "1893"),
        (
            '<msDesc><history><origin><origDate notBefore="1250" notAfter="1300"/></origin></history></msDesc>',
            "",
            "1250..1300",
        ),
        ("<bibl><date>1990</date></bibl>", '<creation><date when="-0063"/></creation>', "-0063"),
        ("", '<settingDesc><setting><date when="2017-12-12">12 dec</date></setting></settingDesc>', "2017-12-12"),
        ('<bibl type="digitalSource"><date>2015</date></bibl>', "", None),
        ('<bibl><ref target="https://example.org/1"/><date>2009</date></bibl>', "", None),
    ],
)
def test_the_date_is_the_sources_and_never_the_digitisations(read, source, profile, date):
    row = read(document(WORD, source, profile), "a.xml").row(0, named=True)
    assert (row.get("@date"), row["name"], row["@title"], row["@author"]) == (date, "d1", "The Mill", "Ann Lee")


def test_each_document_of_a_corpus_has_its_own_header(read):
    dated, undated = document(WORD, "<bibl><date>1850</date></bibl>"), document(WORD).replace('"d1"', '"d2"')
    header = "<teiHeader><fileDesc><sourceDesc><bibl><date>1800</date></bibl></sourceDesc></fileDesc></teiHeader>"
    tokens = read(f"<teiCorpus>{header}{dated}{undated}</teiCorpus>", "a.xml")
    assert tokens["name", "@date"].rows() == [("d1", "1850"), ("d2", None)]


@pytest.mark.parametrize("line_end", ["\n", ""])
def test_links_and_contractions_equal_the_same_conllu(read, small_pieces, line_end):
    generator, speeches, conllu = random.Random(1), [], []
    for number in range(40):
        heads = [0, *(generator.randint(1, word) for word in range(1, 5))]
        relations = ["root", *generator.choices(["nsubj", "acl:relcl"], k=4)]
        ids = [f"s{number}", *(f"s{number}.{word}" for word in range(1, 6))]
        lines = [
            f'<u xml:id="u{number}" who="#A"><seg><s xml:id="{ids[0]}">',
            f'<w xml:id="{ids[1]}" lemma="boat" pos="NN" msd="UPosTag=PROPN|Number=Plur">Boats</w>',
            f'<name><w xml:id="s{number}.2-3">del',
            f'<w xml:id="{ids[2]}" lemma="de" msd="UPosTag=ADP" norm="de"/>',
            f'<w xml:id="{ids[3]}" lemma="el" msd="UPosTag=DET|Definite=Def" norm="el"/>',
            "</w></name>",
            f'<w xml:id="{ids[4]}" lemma="good" msd="UPosTag=ADJ">',
            "<w>be</w>",
            "<w>st</w>",
            "</w>",
            f'<pc xml:id="{ids[5]}" lemma="." msd="UPosTag=PUNCT">.</pc>',
            '<linkGrp targFunc="head argument" type="UD-SYN">',
            *(
                f'<link ana="ud-syn:{relation.replace(":", "_")}" target="#{ids[head]} #{word}"/>'
                for word, head, relation in zip(ids[1:], heads, relations, strict=True)
            ),
            "</linkGrp></s></seg></u>",
        ]
        speeches.append(line_end.join(lines))
        words = [
            "Boats|boat|PROPN|Number=Plur",
            "de|de|ADP|_",
            "el|el|DET|Definite=Def",
            "best|good|ADJ|_",
            ".|.|PUNCT|_",
        ]
        conllu.append(sentence(*map("{}|{}|{}".format, words, heads, relations), newdoc=f"u{number}", who="A"))
    found, expected = read(document("\n".join(speeches)), "a.xml"), read("".join(conllu), "a.conllu")
    assert found[*COLUMNS, "name", "@who"].rows() == expected[*COLUMNS, "name", "@who"].rows()


@pytest.mark.parametrize("line_end", ["\n", ""])
def test_only_the_running_text_counts(read, line_end):
    lines = ["<s><fw>", "<w>12</w>", "</fw><choice><orig>", "<w>vn</w>", "</orig><reg>", "<w>un</w>", "</reg></choice>"]
    lines += ["<c> </c>", "<w>to<lb/>wn</w>", "<pc>.</pc>", "</s>"]
    assert read(document(line_end.join(lines)), "a.xml")["form"].to_list() == ["un", "town", "."]


def test_words_joined_by_a_plus_are_split(read):
    body = """<s><w pos="ADP+DET" lemma="em+o" msd="F S">na</w><w pos="NOUN" lemma="C++" msd="M S">C++</w>
        <w pos="VERB+PRON" lemma="ver+se" msd="PS 3S IND VFIN+F ACC">viu-se</w><pc pos="pu">.</pc></s>"""
    assert read(document(body), "a.xml")["id", "form", "lemma", "pos", "feats"].rows() == [
        (1, "em", "em", "ADP", None),
        (2, "na", "o", "DET", "Gender=Fem|Number=Sing"),
        (3, "C++", "C++", "NOUN", "Gender=Masc|Number=Sing"),
        (4, "viu", "ver", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
        (5, "se", "se", "PRON", "Case=Acc|Gender=Fem"),
        (6, ".", None, "PUNCT", None),
    ]


def test_a_file_without_tokens_is_left_out(read):
    assert not len(read(document("<p>Plain text.</p>"), "a.xml"))
