"""Reading the sources, or a sample of a large corpus, as a run would."""

import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import polars as pl

from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.cli.survey.formats import Found, head, unpacked_size
from sparv_gramprof.cli.survey.trees import ROOT, forms_trees
from sparv_gramprof.config import Options
from sparv_gramprof.config.formats import FORMATS
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.model.tokens import ATTRIBUTE, TOKENS, WHOLE_TAG, Batch
from sparv_gramprof.readers.raw import tei_texts
from sparv_gramprof.readers.sources import find_sources

_MOST_BYTES, _MOST_FILES = 150 * 2**20, 300
_BATCH_BYTES = 40 * 2**20
_TOKENS_PER_FILE, _IDS_PER_FILE, _MOST_ERRORS = 2000, 5000, 3


@dataclass
class Sample:
    """What was read.

    Attributes:
        names: The paths of all sources below their folder.
        texts: `source`, `name` and the attributes of the texts that were read.
        is_whole: Whether those are all texts.
        tokens: The first tokens of each file.
        sentence_ids: The ids of some sentences.
    """

    names: list[str]
    texts: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema={"source": pl.String, "name": pl.String}))
    is_whole: bool = True
    tokens: list[pl.DataFrame] = field(default_factory=list)
    sentence_ids: list[str] = field(default_factory=list)


def read_sample(found: Found, folder: Path, draft: Draft) -> Sample:
    """Read with the settings of the draft, and note what goes wrong."""
    names = {path: path.relative_to(folder).as_posix() for path in found.files}
    has_metadata = found.kind in FORMATS or found.kind in ("raw_tei", "xml_import")
    is_small = len(names) <= _MOST_FILES and sum(map(unpacked_size, names)) <= _MOST_BYTES
    sample = Sample(list(names.values()), is_whole=not has_metadata or (is_small and found.kind != "xml_import"))
    options, tables, errors = Options.of(draft.settings), [sample.texts], []
    element = _text_element(found.sample, draft) if found.kind == "xml_import" else ""
    if not has_metadata:
        sample.texts = pl.DataFrame({"source": sample.names, "name": sample.names})
        return sample
    for path in found.files if is_small else _spread(found.files):
        try:
            texts = _annotated(path, found.kind, options, sample) if found.kind in FORMATS else _raw(path, element)
        except GramprofError as error:
            errors.append(error)
            continue
        if len(texts):
            stem = pl.lit(Path(names[path]).name.partition(".")[0])
            tables.append(texts.with_columns(pl.col("name").fill_null(stem), source=pl.lit(names[path])))
    for each in errors[:_MOST_ERRORS]:
        draft.doubt(each)
    sample.texts = pl.concat(tables, how="diagonal", rechunk=True)
    return sample


def check_tokens(sample: Sample, draft: Draft) -> None:
    """Note what the tokens lack, and annotation that cannot be what its name says."""
    if not sample.tokens:
        return
    tokens = pl.concat(sample.tokens)
    if tokens["deprel"].is_null().all() and tokens["feats"].fill_null("_").eq("_").all():
        draft.doubts.append(
            "Found neither features nor dependency relations, so there is nothing to profile. Name yours in "
            "`token_attributes`, or list other tags in `attributes`."
        )
    whole = tokens["feats"].filter(tokens["feats"].str.starts_with(f"{WHOLE_TAG}="))
    if len(whole) > len(tokens) / 10:
        tag = whole[0].partition("=")[2]
        draft.doubts.append(
            f"Tags such as {tag!r} are of no known tagset, so each is profiled whole, as `{WHOLE_TAG}`."
        )
    if not _has_trees(tokens):
        draft.doubts.append("The heads do not form trees. Check which attribute holds them, and what it refers to.")


def _has_trees(tokens: pl.DataFrame) -> bool:
    """Say whether the parsed sentences are trees. A few heads may be outside their sentence, as empty nodes are."""
    sentence = (pl.col("id") == 1).cum_sum()
    parsed = tokens.with_columns(sentence=sentence).filter((pl.col("head") > 0).any().over("sentence"))
    is_outside = pl.col("head") > pl.len().over("sentence")
    row = pl.int_range(pl.len()) - pl.col("id") + pl.col("head")
    heads = parsed.select(row=pl.when(pl.col("head") > 0, ~is_outside).then(row).otherwise(ROOT), outside=is_outside)
    is_mostly_inside = heads["outside"].sum() <= len(heads) / 4
    return not len(parsed) or (is_mostly_inside and forms_trees(heads["row"].to_list(), parsed["sentence"].to_list()))


def _spread(files: list[Path]) -> list[Path]:
    """Return as many files, spread over the folder, as can be started within the budget."""
    usual = sum(min(unpacked_size(path), _BATCH_BYTES) for path in files) / len(files)
    wanted = min(max(int(_MOST_BYTES / 2 / max(usual, 1)), 3), _MOST_FILES // 3, len(files))
    return [files[round(index * (len(files) - 1) / max(wanted - 1, 1))] for index in range(wanted)]


def _annotated(path: Path, kind: str, options: Options, sample: Sample) -> pl.DataFrame:
    """Return the texts of a file, and add its first tokens to the sample."""
    (source,) = find_sources(path, kind, options)
    texts = [sample.texts.select("name")]
    for batch in islice(source.read(), None if sample.is_whole else 1):
        assert isinstance(batch, Batch)  # Only the paper's counts are not, and they are not sampled.
        if len(texts) == 1 and len(batch.tokens):
            last = batch.tokens["sentence"].head(_TOKENS_PER_FILE)[-1]
            sample.tokens.append(batch.tokens.select(*TOKENS).filter(pl.col("sentence") <= last))
        ids = batch.sentences["id"].drop_nulls()
        sample.sentence_ids += ids.head(_IDS_PER_FILE).to_list()
        texts.append(batch.texts)
    return pl.concat(texts, how="diagonal")


def _raw(path: Path, element: str) -> pl.DataFrame:
    """Return the texts of raw XML: those of a TEI file, or the occurrences of an element."""
    if element:
        tags = re.findall(rf"<{re.escape(element)}((?:\s[^<>]*)?)>", head(path).decode(errors="replace"))
        found = [{key: value for key, _, value in re.findall(r"""([\w.-]+)=(["'])(.*?)\2""", tag)} for tag in tags]
    else:
        found = [text.attributes for text in tei_texts(path)]
    rows = [{"name": each.get("id")} | {ATTRIBUTE + key: value for key, value in each.items()} for each in found]
    return pl.DataFrame(rows, dict.fromkeys((key for row in rows for key in row), pl.String))


def _text_element(files: list[Path], draft: Draft) -> str:
    """Choose the element that is one text in XML that is not annotated."""
    source = "".join(head(path).decode(errors="replace") for path in files)
    tags = re.findall(r"<([A-Za-z_][\w.-]*)((?:\s[^<>]*)?)>", source)
    names = [name for name, _ in tags]
    dated = [name for name, rest in tags if re.search(r"\s(date|datefrom|year)=", rest)]
    element: str = "text" if "text" in names else [*dated, *names, "text"][0]
    draft.set("text_annotation", element, "The element that is one text.", section="import")
    return element
