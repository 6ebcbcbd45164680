"""Every lemma that Stanza's lemmatiser can give a word form."""

from itertools import compress, product
from typing import Any

from sparv_gramprof.readers.stanza.models import as_document

_FORMS_PER_BATCH = 100


def lemmas_under_every_tag(lemmatiser: Any, forms: list[str], tags: list[str]) -> set[tuple[str, str]]:
    """Return pairs of form and lemma. The lemmatiser sees only a form and its tag, so no lemma is missed.

    It looks in a dictionary, then lets a classifier keep or lower-case the form, and else spells a lemma out. Only
    the last is slow, so it is done only where the first two give no answer.
    """
    if lemmatiser.use_identity:
        return {(form, form) for form in forms}
    trainer, config = lemmatiser.trainer, lemmatiser.config
    pairs = list(product(forms, tags))
    found: set[tuple[str, str]] = set()
    if config.get("ensemble_dict") and not config.get("dict_only"):
        known = trainer.skip_seq2seq(pairs)
        listed = list(compress(pairs, known))
        found.update(zip((form for form, _ in listed), trainer.predict_dict(listed), strict=True))
        pairs = [pair for pair, is_known in zip(pairs, known, strict=True) if not is_known]
    if config.get("edit") and not config.get("dict_only"):
        size = _FORMS_PER_BATCH * len(tags)
        edits = [edit for start in range(0, len(pairs), size) for edit in _edits(trainer, pairs[start : start + size])]
        words = [form for form, _ in pairs]
        found.update(compress(zip(words, trainer.postprocess(words, words, edits), strict=True), edits))
        pairs = [pair for pair, edit in zip(pairs, edits, strict=True) if not edit]
    if pairs:
        document = lemmatiser.process(as_document([[{"text": form, "upos": tag}] for form, tag in pairs]))
        found.update((form, lemma or form) for form, lemma in document.get(["text", "lemma"]))
    # A few forms, such as English 's, get their lemma from a classifier that sees the sentence.
    for classifier in trainer.contextual_lemmatizers or ():
        found.update(
            product((form for form in forms if form.lower() in classifier.target_words), classifier.label_decoder)
        )
    return found


def _edits(trainer: Any, pairs: list[tuple[str, str]]) -> list[int]:
    """Return the classifier's choice for each form and tag, which is 0 where the lemma must be spelled out."""
    import torch
    from stanza.models.common.seq2seq_constant import EOS, PAD_ID, SOS

    model, vocab = trainer.model.eval(), trainer.vocab
    order = sorted(range(len(pairs)), key=lambda row: -len(_spelling(trainer, pairs[row][0])))
    words = [_spelling(trainer, pairs[row][0]) for row in order]
    coded = {word: vocab["char"].map([SOS, *word, EOS]) for word in set(words)}
    width, device = len(words[0]) + 2, model.SOS_tensor.device
    source = torch.tensor([coded[word] + [PAD_ID] * (width - len(coded[word])) for word in words], device=device)
    tags = torch.tensor(vocab["pos"].map([pairs[row][1] for row in order]), device=device)
    with torch.no_grad():
        inputs, _, lengths, _ = model.embed(source, source == PAD_ID, tags, words)
        _, (state, _) = model.encode(inputs, lengths)
        edits = model.edit_clf(state).argmax(1).tolist()
    return [edit for _, edit in sorted(zip(order, edits, strict=True))]


def _spelling(trainer: Any, form: str) -> str:
    return form.lower() if trainer.caseless else form
