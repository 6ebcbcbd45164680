"""The vectors, against those that Transformers gives for one whole usage at a time."""

import numpy as np
import polars as pl
import pytest

from sparv_gramprof.config.groups.embeddings import EmbeddingSettings
from sparv_gramprof.embeddings import cache
from sparv_gramprof.errors import ConfigError
from tests.embeddings.planes import MODEL

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("embeddings")]

USAGES = [
    ("we caught the", "planes", "plane", "to Oslo ."),
    ("", "Aeroplanes", "aeroplanist", "fly"),
    (" ".join(["far"] * 20) + " one two three four five six seven eight nine ten", "x", "till_och_med..ab.1", ""),
]


def vectors(folder, usages=USAGES, progress=None, masked=False, **settings):
    rows = pl.DataFrame(usages, ["left", "form", "lemma", "right"], orient="row")
    return cache.VectorCache(EmbeddingSettings(**{"model": MODEL} | settings), folder, masked).vectors(rows, progress)


def plainly(model, left, target, right, layer):
    """Return the states of all subwords, and of the target's."""
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    inputs = tokenizer(f"{left} {target} {right}", return_tensors="pt")
    states = transformers.AutoModel.from_pretrained(model)(**inputs, output_hidden_states=True).hidden_states[layer]
    start, states = 1 + len(tokenizer.tokenize(left)), states[0].detach().numpy()
    return states, states[start : start + len(tokenizer.tokenize(target))]


def cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


def test_a_vector_is_the_mean_of_the_lemmas_subwords_in_the_chosen_layer(tmp_path):
    read = [("we caught the", "plane", "to Oslo ."), ("", "aeroplanist", "fly")]
    read.append(("one two three four five six seven eight nine ten", "till och med", ""))
    for vector, usage in zip(vectors(tmp_path, layer=3), read, strict=True):
        assert cosine(vector, plainly(MODEL, *usage, 3)[1].mean(axis=0)) > 0.9995


def test_a_masked_vector_is_that_of_the_mask_in_the_last_layer(tmp_path):
    expected = plainly(MODEL, "we caught the", "[MASK]", "to Oslo .", -1)[1][0]
    assert cosine(vectors(tmp_path, masked=True)[0], expected) > 0.9995
    assert cosine(vectors(tmp_path)[0], expected) < 0.9


def test_a_model_with_markers_in_its_vocabulary_reads_the_marked_form(tmp_path):
    import transformers

    tokenizer, model = transformers.AutoTokenizer.from_pretrained(MODEL), transformers.AutoModel.from_pretrained(MODEL)
    tokenizer.add_tokens(["<t>", "</t>"])
    model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    for part in (tokenizer, model):
        part.save_pretrained(folder := tmp_path / "marking")
    expected = plainly(folder, "we caught the", "<t> planes </t>", "to Oslo .", -1)[0].mean(axis=0)
    assert cosine(vectors(tmp_path, model=str(folder))[0], expected) > 0.9995
    expected = plainly(MODEL, "we caught the", "* planes #", "to Oslo .", -1)[0].mean(axis=0)
    assert cosine(vectors(tmp_path, markers=("*", "#"))[0], expected) > 0.9995


def test_usages_that_the_tokenizer_makes_too_much_or_nothing_of_get_vectors(tmp_path):
    awkward = [("x-" * 900, "plane", "plane", "y-" * 900), ("a", "\u200b", "\u200b", "b"), ("", "", "", "")]
    assert np.isfinite(vectors(tmp_path, awkward)).all()


def test_an_interrupted_run_resumes_and_a_damaged_file_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_USAGES_PER_FILE", 1)

    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        vectors(tmp_path, progress=interrupt)
    told = []
    resumed = vectors(tmp_path, progress=lambda *numbers: told.append(numbers))
    assert told == [(1, 1)]
    next(tmp_path.glob("vectors-*/*.parquet")).write_bytes(b"damaged")
    assert (vectors(tmp_path, progress=lambda *numbers: told.append(numbers)) == resumed).all()
    assert (vectors(tmp_path, USAGES[::-1], interrupt) == resumed[::-1]).all()
    assert told == [(1, 1), (1, 1)]
    assert not np.allclose(vectors(tmp_path, layer=1), resumed)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"layer": 7}, "has 6 layers"),
        ({"markers": ("<t>",)}, "must be two strings"),
        ({"model": "./no/such/folder"}, "is not a folder"),
        ({"model": "."}, "cannot be loaded"),
    ],
)
def test_wrong_settings_are_named(tmp_path, monkeypatch, settings, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ConfigError, match=message):
        vectors(tmp_path, **settings)


def test_without_the_extra_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "find_spec", lambda name: None)
    with pytest.raises(ConfigError, match=r"pip install 'sparv-gramprof\[embeddings\]'"):
        vectors(tmp_path)
