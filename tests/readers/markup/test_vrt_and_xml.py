"""Reading VRT and XML, against CoNLL-U, a plain XML parser, and answers worked out by hand."""

import bz2
import gzip
import lzma
import random
import re
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import pytest

from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.readers.markup import pieces
from tests.corpus import sentence

HEADER = "<!-- #vrt positional-attributes: word lemma upos ufeats/ ref dephead deprel -->\n"
SHORT = "<!-- #vrt positional-attributes: word lemma pos -->\n"
WORDS = ["#", '"', "_", "NA", "null", "a b", "ö", "'", "1", "<", ">", "&", "&amp;", "<s>", "</script>", 'ref="', "."]


def random_corpus(seed, texts=4):
    """The same random texts in the three formats, each laid out in a random way."""
    chance = random.Random(seed)
    conllu, vrt, xml = "", HEADER, "<?xml version='1.0'?>\n<corpus>\n"
    token, end = chance.choice(["token", "w"]), chance.choice(["\n", "\n  ", "\r\n"])
    for text in range(texts):
        about = {"newdoc": f"t{text}", "date": 1800 + 50 * text}
        vrt += (start := f'<text id="t{text}" date="{about["date"]}">\n')
        xml += start
        for _ in range(chance.randint(1, 4)):
            size, words = chance.choice([1, 2, 5, 40]), []
            vrt += "<sentence>\n"
            xml += "<sentence>\n"
            for ref in range(1, size + 1):
                form, lemma = chance.choices(WORDS, k=2)
                pos, deprel = chance.choice(["NOUN", "X"]), chance.choice(["obj", "nmod:poss"])
                feats, head = chance.choice(["_", "Number=Sing", "Case=Acc,Dat|Number=Plur"]), chance.randint(0, size)
                words.append((form, lemma, pos, feats, head, deprel))
                values = {"lemma": lemma, "upos": pos, "ufeats": f"|{feats}|".replace("|_", ""), "ref": f"{ref:02}"}
                values |= {"dephead": str(head or ""), "deprel": deprel}
                line = "\t".join(map(escape, [form, *values.values()])) + "\n"
                pairs = [f" {key}={quoteattr(value)}" for key, value in values.items() if value]
                chance.shuffle(pairs)
                element = f"<{token}{''.join(pairs)}>{escape(form)}</{token}>" + chance.choice([end] * 9 + [""])
                named = chance.random() < 0.1
                vrt += f'<ne name="x">\n{line}</ne>\n' if named else line
                xml += f'<ne name="x">\n{element}</ne>\n' if named else element
            conllu += sentence(*words, **about)
            about = {}
            vrt += "</sentence>\n"
            xml += "</sentence>\n"
        vrt += "</text>\n"
        xml += "</text>\n"
    return {"conllu": conllu, "vrt": vrt, "xml": xml + "</corpus>\n"}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_the_three_formats_give_identical_profiles(write, small_pieces, seed):
    results = []
    for ending, content in random_corpus(seed).items():
        counts = count(*write(content, f"a.{ending}"))
        profiles = score(counts, periods=["1800-1899", "1900-1999"], min_count=1, method="paper")["profiles"]
        results.append((counts.to_frame().rows(), counts.texts.select("name", "tokens").rows(), profiles.rows()))
    assert results[0][2] and results[0] == results[1] == results[2]


@pytest.mark.parametrize("ending", ["vrt", "xml"])
def test_saved_and_packed_files_equal_the_clean_one(read, ending):
    clean = random_corpus(1)[ending].replace("\r", "").encode()
    expected = read(clean, f"a.{ending}")
    for name, content in [
        ("", b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n")),
        ("", clean.replace(b"\n", b" \n\n  ").replace(b"\t", b" \t").rstrip()),
        (".gz", gzip.compress(clean)),
        (".bz2", bz2.compress(clean[:99]) + bz2.compress(clean[99:])),
        (".xz", lzma.compress(clean)),
    ]:
        assert read(content, f"a.{ending}{name}").equals(expected)
    assert read(b"", f"a.{ending}").is_empty() and read(b"\n", f"a.{ending}").is_empty()
    with pytest.raises(GramprofError, match="cut short"):
        read(gzip.compress(clean)[:-20], f"a.{ending}.gz")
    with pytest.raises(GramprofError, match=rf"a\.{ending}:3: this is not UTF-8"):
        read("\n\nå\n".encode("latin1"), f"a.{ending}")


def test_xml_without_line_ends(read, monkeypatch):
    content = "<a>" + "<s><w lemma='åäö€'>€€åäö</w></s>" * 40 + "</a>"
    monkeypatch.setattr(pieces, "PIECE_BYTES", 50)
    monkeypatch.setattr(pieces, "MAX_LINE_BYTES", 50)
    assert read(content, "a.xml").select("sentence", "form", "lemma").rows() == [
        (number, "€€åäö", "åäö€") for number in range(40)
    ]


def test_xml_that_only_a_parser_can_read(read):
    content = """<!DOCTYPE a SYSTEM "a.dtd"><a>
<!--
<w>comment</w>
-->
<![CDATA[
<w>data</w>
]]>
<s _overlap="1"><w
  lemma = 'a&#229;'><b>b</b>old</w></s><s _overlap="1"><w word="own"/>
<w lemma="ref=" ref="3">a ref="9"</w>
</s></a>"""
    assert read(content, "a.xml").select("sentence", "form", "lemma").rows() == [
        (0, "bold", "aå"),
        (0, "own", None),
        (0, 'a ref="9"', "ref="),
    ]


def test_vrt_as_the_corpus_workbench_reads_it(read):
    content = f"""<?xml version="1.0"?>\n{SHORT}<!-- a\tcomment -->
<text id=a date='1893' title="A "B" &amp; C"/>
<s 7>
&amp;lt;&#229;&para;\t__UNDEF__\t
<\t<\tPUNCT
<s>\t<unknown>\tX\t
<s>
#\t_\tX
<text\tid="b" >
<page n="1">\n<s>\nb\tb\tX\n</page>\n<g/>\nc\tc\tX\n</s>\n</nothing>"""
    tokens = read(content)
    assert tokens.select("sentence", "form", "lemma", "pos", "name", "@date").rows() == [
        (0, "&lt;å&para;", None, None, "a", "1893"),
        (0, "<", "<", "PUNCT", "a", "1893"),
        (0, "<s>", None, "X", "a", "1893"),
        (1, "#", None, "X", "a", "1893"),
        (2, "b", "b", "X", "b", None),
        (2, "c", "c", "X", "b", None),
    ]
    assert tokens["@title"][0] == 'A "B" & C'


def test_texts_inherit_attributes(read):
    content = f"""{SHORT}<year title="1955" date="None">\n<protocol title="p" date="1955-05-20">
<speech id="a" date="None">\n<p n="1">\na\ta\tX\n</p>\n<p n="2">\nb\tb\tX\n</p>\n</speech>
<speech id="b" date="1955-05-21">\nc\tc\tX\n</speech>\n</protocol>\n</year>"""
    assert read(content).select("text", "name", "@date", "@year_title", "@title").rows() == [
        (0, "a", "1955-05-20", "1955", "p"),
        (0, "a", "1955-05-20", "1955", "p"),
        (1, "b", "1955-05-21", "1955", "p"),
    ]
    assert read(content, text_element="protocol").select("text", "name", "@date").rows() == [
        (0, "p", "1955-05-20"),
        (0, "p", "1955-05-20"),
        (1, "p", "1955-05-21"),
    ]


def test_only_dates_and_named_attributes_divide_a_text(read):
    chapters = "".join(f'<chapter title="{n}"><s who="{n}"><w>a</w></s></chapter>' for n in "ab")
    content = f'<text title="Book" date="1900">{chapters}<s date="1850"><w>b</w></s></text>'
    assert read(content, "a.xml").select("text", "@title", "@date").rows() == [
        (0, "Book", "1900"),
        (0, "Book", "1900"),
        (1, "Book", "1850"),
    ]
    assert read(content, "a.xml", where={"who": "a"})["@who"].to_list() == ["a", "b", None]
    assert read(content, "a.xml", unit="chapter:title")["@chapter_title"].to_list() == ["a", "b", None]


def test_sentences_without_tags(read):
    assert read("a\n.\n.\nb\n?\nc\n\nd\n<p>\ne", columns=["word"])["sentence"].to_list() == [0, 0, 0, 1, 1, 2, 3, 4]
    assert read("a\t1\n.\t2\nb\t3\nc\t1", columns=["word", "ref"])["sentence"].to_list() == [0, 0, 0, 1]


def test_heads_resolve_by_ref(read):
    content = "<s>\na\t04\t07\tSS\nb\t07\t\tROOT\nc\t09\t02\tOO\nd\t10\t_\t_"
    assert read(content, columns=["word", "ref", "dephead", "deprel"])["head"].to_list() == [2, 0, None, None]


def test_tagsets(read):
    tags = [
        "NN\tNN.UTR.PLU.DEF.GEN",
        "PN\tPN|UTR/NEU|PLU|DEF|OBJ",
        "AUX\tVB.PRT.AKT",
        "N\tCASE=Nom",
        "N\tSubst.42",
        "N\t_",
    ]
    assert read("".join(f"a\t{tag}\n" for tag in tags), columns=["word", "pos", "msd"])["pos", "feats"].rows() == [
        ("NOUN", "Case=Gen|Definite=Def|Gender=Com|Number=Plur"),
        ("PRON", "Case=Acc|Definite=Def|Gender=Com,Neut|Number=Plur"),
        ("AUX", "Mood=Ind|Tense=Past|VerbForm=Fin|Voice=Act"),
        ("N", "CASE=Nom"),
        ("N", "msd=Subst.42"),
        ("N", None),
    ]


def test_attribute_names(read, write):
    content = '<s>\n<w stanza.baseform="a" own="b" lex="|c..nn.1|" stanza.upos="X" pos="Own" ne="PRS">d</w>\n</s>'
    assert read(content, "a.xml")["lemma", "pos"].row(0) == ("a", "X")
    assert read(content, "a.xml", token_attributes={"lemma": "own", "pos": "pos"})["lemma", "pos"].row(0) == (
        "b",
        "Own",
    )
    counts = count(*write(content, "a.xml"), lemma_attribute="lemgram", attributes=["ne", "sense"]).to_frame()
    assert counts.filter(category="ne").select("lemma", "value", "count").rows() == [("c..nn.1", "PRS", 1)]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.vrt", "<s>\na\tb\n", {}, r"a.vrt:2: the columns .* have no names.\n.*columns:"),
        ("a.vrt", f"{SHORT}a\tb\tc\na\tb\n", {}, "a.vrt:3: expected 3 tab-separated columns .*found 2"),
        ("a.vrt", f"{SHORT}a\tb\tc\td\n", {}, "a.vrt:2: expected 3 .*found 4"),
        ("a.vrt", f'{SHORT}<text date="1\n', {}, "a.vrt:2: .*\nA tag must stand alone"),
        ("a.vrt", f'{SHORT}<text date="1>\n', {}, "a.vrt:2: cannot read the tag's attributes"),
        ("a.vrt", f"{SHORT}a\tb\tc\n{HEADER}", {}, "a.vrt:3: this header has other columns"),
        ("a.vrt", f"{SHORT}<s>\na\tb\tc\n</s>".replace("\n", "\r"), {}, "carriage return"),
        ("a.vrt", "a\t1\nb\tNN\n", {"columns": ["word", "dephead"]}, "a.vrt:2: the head 'NN'"),
        ("a.vrt", f"{SHORT}a\tb\tc\n", {"attributes": ["sense"]}, "no attribute 'sense'"),
        ("a.vrt", f"{SHORT}a\tb\tc\n", {"text_element": "doc"}, "no <doc> element"),
        ("a.vrt", f"{SHORT}a\tb\tc\n", {"token_attributes": {"lema": "pos"}}, "Did you mean 'lemma'"),
        ("a.xml", "<a>\n<w>a</w>\n<w>b</w>\n<w>c & d</w></a>", {}, "a.xml:4: not well-formed"),
        ("a.xml", "<a>\n<w>a</w>\n", {}, "ends before its elements do"),
        ("a.xml", "<a/>\n<w>a</w>\n", {}, "a.xml:2: .*outside the root"),
        ("a.xml", "<a><w>\n<w>a</w>\n</w></a>", {}, "a.xml:2: a token starts inside another"),
        ("a.xml", "<text>Raw text.</text>", {}, "xml_import:parse"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY e "b">]><a><w>&e;</w></a>', {}, "&e; is not expanded"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY e SYSTEM "a.xml">]><a><w>&e;</w></a>', {}, "&e; is not expanded"),
        ("a.xml", '<!DOCTYPE a SYSTEM "a.dtd"><a><w>&e;</w></a>', {}, "&e; is not expanded"),
        ("a.xml", '<!DOCTYPE a SYSTEM "a.dtd"><a><w lemma="b&e;">c</w></a>', {}, "&e; is not expanded"),
        ("a.xml", '<a><w lemma="a">b</w></a>', {"lemma_attribute": "lemgram"}, "no attribute 'lemgram'"),
        ("a.xml", '<a><w sense="a">b</w></a>', {"attributes": ["sens"]}, "Did you mean 'sense'"),
    ],
)
def test_errors_name_the_place_and_the_cause(read, name, content, options, message):
    with pytest.raises(GramprofError, match=message):
        read(content, name, **options)


def damaged(content, chance):
    data = bytearray(content.encode())
    for _ in range(chance.randint(1, 2)):
        at = chance.randrange(len(data))
        insert = chance.choice(
            [b"", b"<", b">", b'"', b"&", b"\t", b"\n", b"\r", b" ", b"\0", b"\xff", b"=", b"/", b"9"]
        )
        data[at : at + chance.choice([0, 1, 30])] = chance.choice([insert, data[max(at - 40, 0) : at]])
    return bytes(data)


@pytest.mark.parametrize("seed", range(4))
def test_damaged_xml_is_read_as_a_plain_parser_reads_it_or_refused(read, seed):
    chance, clean = random.Random(seed), random_corpus(seed, texts=1)["xml"].partition("\n")[2]
    for _ in range(60):
        data = damaged(clean, chance)
        try:
            expected = [each for each in ElementTree.fromstring(data).iter() if each.tag in ("token", "w")]
        except ElementTree.ParseError:
            with pytest.raises(GramprofError):
                read(data, "a.xml")
            continue
        try:
            tokens = read(data, "a.xml")
        except GramprofError as error:
            assert re.search("inside another|not a word number|has text but no", str(error))
        else:
            rows = [("".join(each.itertext()).strip() or "_", each.get("deprel") or None) for each in expected]
            assert (tokens["form", "deprel"].rows() if len(tokens) else []) == rows


@pytest.mark.parametrize("seed", range(4))
def test_damaged_vrt_keeps_every_token_or_is_refused(read, seed):
    chance, clean = random.Random(seed), random_corpus(seed, texts=1)["vrt"].removeprefix(HEADER)
    for _ in range(60):
        data = damaged(clean, chance)
        try:
            tokens = read(HEADER.encode() + data)
        except GramprofError as error:
            assert re.search(r"a\.vrt:\d+: ", str(error))
        else:
            lines = [line.strip(b" \r") for line in data.split(b"\n")]
            assert len(tokens) == sum(line.count(b"\t") >= 6 for line in lines)
