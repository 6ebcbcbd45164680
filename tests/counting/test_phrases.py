import pytest

import sparv_gramprof as gramprof
from tests.corpus import sentence

SENTENCES = [
    sentence("På|på|ADP|_|4|case", "grund|grund|NOUN|_|1|fixed", "af|av|ADP|_|1|fixed", "regn|regn|NOUN|_|0|root"),
    sentence("på|på|ADP|_|2|case", "grund|grunda|NOUN|Number=Sing|0|root", "av|av|ADP|_|2|dep"),
    sentence(("på grund av", "på grund av", "ADP")),
    sentence("tog|ta|VERB|Tense=Past", "upp", "på", "grund"),
    sentence("av", "tar|ta|VERB|Tense=Pres", "den", "upp"),
]


@pytest.fixture
def source(tmp_path):
    for year in (1800, 1900):
        (tmp_path / f"{year}.conllu").write_text(f"# date = {year}\n{''.join(SENTENCES)}", encoding="utf-8")
    return tmp_path


def test_a_phrase_has_the_profile_of_its_head(source):
    settings = {"targets": ["på grund av", "på_grund", "ta upp", "ta", "regn"], "copies": "keep"}
    changes = gramprof.score(gramprof.count(source, **settings), **settings)
    tokens = dict(changes["scores"].select("target", "tokens").rows())
    assert tokens == {"på grund av": 6, "på_grund": 2, "ta upp": 2, "ta": 2, "regn": 2}
    profiles = changes["profiles"].filter(period=changes["periods"]["period"][0])
    relations = profiles.filter(lemma="på grund av", category="deprel")
    assert dict(relations.select("value", "count").rows()) == {"case": 1, "root": 2}
    assert profiles.filter(lemma="ta upp", category="Tense")["value"].to_list() == ["Past"]
    assert set(changes["examples"].filter(lemma="ta upp")["word"]) == {"tog"}
    assert any("for the phrase alone: ta." in note for note in changes.notes)


def test_counts_that_were_made_without_the_phrase_say_so(source):
    changes = gramprof.score(gramprof.count(source), targets=["på grund av"], copies="keep")
    assert changes["scores"]["tokens"].to_list() == [2]
    assert any("only looked up as lemmas: på grund av" in note for note in changes.notes)
