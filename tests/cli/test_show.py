"""What `gramprof show` takes a typed word for, and the sentences that it prints."""

import pytest

from sparv_gramprof.cli import main
from sparv_gramprof.writers.tables import write_tables


@pytest.fixture
def show(replies, tmp_path, capsys, monkeypatch):
    write_tables(replies, tmp_path)
    monkeypatch.setenv("COLUMNS", "1000")

    def run(word):
        assert main(["show", word, str(tmp_path)]) == 0
        return capsys.readouterr().out

    return run


def test_a_form_gives_its_lemma(show):
    by_form = show("Replies")
    assert by_form.startswith("“Replies” is a form of reply (NOUN, 40 tokens).") and by_form.endswith(show("reply"))


def test_the_commoner_part_of_speech_leads(show):
    output = show("house")
    assert output.startswith("house  NOUN") and "Also, with --pos: VERB (75 tokens" in output


def test_a_side_without_the_value_shows_what_was_there_instead(show):
    output = show("reply")
    assert "[reply]" in output and "[replies]" in output and " instead:" in output and "la la …" in output
