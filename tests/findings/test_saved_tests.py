"""Jobs that score the same counts in the same way share one permutation test."""

import pytest

from sparv_gramprof import Options, count, score
from sparv_gramprof.api.exporting import export, results
from sparv_gramprof.findings import scorer
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.synthetic import write_corpus


@pytest.mark.slow
def test_only_new_counts_settings_or_damage_run_the_test_again(tmp_path, monkeypatch):
    source, cache, calls, measure = tmp_path / "source", tmp_path / "cache", [], scorer.measure
    monkeypatch.setattr(scorer, "measure", lambda *arguments: calls.extend(arguments[3:4]) or measure(*arguments))
    write_corpus(source, texts=12, length=40)
    (excluded := tmp_path / "excluded.txt").write_text("lass\n")
    options = Options.of({"periods": "60 years", "exclude": excluded})

    def tests_run(**settings):
        calls.clear()
        sources = find_sources(source, "conllu", options)
        _, changes = results(sources, options.override(settings), "a", cache, lambda *_: None, details=False)
        return len(calls), changes["scores"]

    runs, scores = tests_run()
    assert runs == 1 and scores["p"].count()
    shown = options.override({"examples": 1, "korp.url": "https://example.org"})
    sources = find_sources(source, "conllu", options)
    done = export(
        sources, shown, ["scores"], corpus={"id": "a"}, folder=tmp_path, cache=cache, progress=lambda *_: None
    )
    assert len(calls) == 1 and done.changes["scores"].select(scores.columns).equals(scores)

    runs, filtered = tests_run(filter=20)
    assert runs == 0 and not filtered["score"].equals(scores["score"])
    assert filtered.equals(score(count(source), periods="60 years", exclude=excluded, filter=20)["scores"])

    (saved,) = cache.glob("permutation*.saved")
    saved.write_bytes(saved.read_bytes()[:-9])
    assert [tests_run()[0], tests_run()[0], tests_run(seed=2)[0], tests_run(seed=2, alpha=0.1)[0]] == [1, 0, 1, 1]
    tests_run()
    excluded.write_text("stab\n")
    assert tests_run()[0] == 1
    next(source.iterdir()).unlink()
    assert tests_run()[0] == 1
