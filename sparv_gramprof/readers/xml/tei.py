"""TEI with `<w>` and `<pc>`, as in ELTeC, ParlaMint and the Deutsches Textarchiv."""

import re
from pathlib import Path
from typing import Any, ClassVar
from xml.etree.ElementTree import TreeBuilder

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.readers.xml.tei_header import header_attributes
from sparv_gramprof.readers.xml.tokens import XmlTokens

_ANNOTATIONS = ("lemma", "msd", "pos", "upos")
_LINKS = pl.Schema(dict.fromkeys(["ref", "head", "deprel"], pl.String))
_ARC = r'target="#(?P<head>[^ "&]+) #(?P<ref>[^ "&]+)"'
_RELATION = r'ana="ud-syn:(?P<deprel>[^"&]+)"'
_PLAIN_LINK = re.sub(r"\?P<\w+>", "", rf"^\s*<link ({_RELATION} {_ARC}|{_ARC} {_RELATION})/>\s*$")


def is_left_out(name: str, parent: str) -> bool:
    """Say whether an element is no part of the running text: a page header, or the uncorrected one of two readings."""
    return name == "fw" or (parent == "choice" and name in ("orig", "sic", "abbr"))


class TeiTokens(XmlTokens):
    """Reads each `<text>`, or each speech in it, as a text with the attributes of its header."""

    elements = ("w", "pc", "tok", "dtok")
    renamed: ClassVar = {"xml:id": "ref", "id": "ref"}
    may_lack_tokens = True  # Corpora keep their lists of persons, and often the plain texts, beside the annotated ones.

    def __init__(self, path: Path, options: Options) -> None:
        super().__init__(path, options)
        self._speeches_are_texts = options.text_element is None
        self._open: list[str] = []  # The elements by the names under which they were passed on.
        self._header: TreeBuilder | None = None
        self._hidden = 0  # How many elements are open in a header or in something that is left out.
        self._link_group: dict[str, str] = {}
        self._links, self._parsed_links = [_LINKS.to_frame()], list[tuple[str, str, str]]()

    def complete(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Give the words of whole sentences the heads and relations of their links."""
        links = pl.concat([*self._links, pl.DataFrame(self._parsed_links, _LINKS, orient="row")])
        if not len(links):
            return tokens
        self._links, self._parsed_links = [links.join(tokens.select("ref"), on="ref", how="anti")], []
        found = tokens.select("ref").join(links.unique("ref", keep="first"), "ref", "left", maintain_order="left")
        # A colon cannot stand in the id of a relation, so `acl:relcl` is written `acl_relcl`.
        relations = found["deprel"].str.replace("_", ":", literal=True)
        return tokens.with_columns(found["head"].fill_null(tokens["head"]), relations.fill_null(tokens["deprel"]))

    def _without_bulk(self, lines: pl.Series) -> pl.Series:
        """Take out ParlaMint's links, which are as many as the tokens."""
        if not len(rows := lines.str.contains(_PLAIN_LINK).arg_true()):
            return lines
        arcs, relations = (lines.gather(rows).str.extract_groups(each).struct.unnest() for each in (_ARC, _RELATION))
        self._links.append(arcs.hstack(relations).select(*_LINKS))
        return lines.clone().scatter(rows, "")

    def _start(self, name: str, attributes: dict[str, Any]) -> None:
        if name == "teiHeader" and not self._hidden:
            self._header = TreeBuilder()
            self._parser.CharacterDataHandler = self._characters
        if self._header:
            self._header.start(name.rpartition(":")[2], attributes)
        is_space = name == "c" and self._token is None
        if self._hidden or self._header or is_space or is_left_out(name, self._open[-1] if self._open else ""):
            self._hidden += 1
        elif name in self._elements:
            self._start_token(name, attributes)
        else:
            self._start_other(name, attributes)

    def _start_token(self, name: str, attributes: dict[str, Any]) -> None:
        """Annotated tokens within a token are the words of a contraction. Others are pieces of one word."""
        if self._token is not None and not any(key in attributes for key in _ANNOTATIONS):
            self._start_other("piece", {})
        else:
            self._token = None
            self._open.append(name)
            super()._start(name, attributes)

    def _start_other(self, name: str, attributes: dict[str, str]) -> None:
        if name == "linkGrp":
            self._link_group, attributes = attributes, {}
        elif name == "link":
            self._add_link(attributes)
            attributes = {}
        elif name == "u" and "xml:id" in attributes and self._speeches_are_texts:
            name = "text"
        if name == "text" and "xml:id" not in attributes and (document := self.structure.attribute("TEI", "id")):
            attributes["id"] = document
        if "who" in attributes:
            attributes["who"] = attributes["who"].removeprefix("#")
        self._open.append(name)
        kept = (key for key in attributes if not key.startswith("xmlns"))
        super()._start(name, {key.removeprefix("xml:"): attributes[key] for key in kept})

    def _add_link(self, link: dict[str, str]) -> None:
        ends = [end.removeprefix("#") for end in link.get("target", "").split()]
        relation = re.sub(r"^([\w-]*syn[\w-]*:|.*#)", "", link.get("ana") or link.get("type") or "")
        if len(ends) == 2 and relation and re.search("syn|dep", self._link_group.get("type", ""), re.IGNORECASE):
            head_is_first = self._link_group.get("targFunc", "head").startswith(("head", "gov"))
            head, dependent = ends if head_is_first else ends[::-1]
            self._parsed_links.append((dependent, head, relation))

    def _end(self, name: str) -> None:
        if not self._hidden:
            super()._end(self._open.pop())
            return
        self._hidden -= 1
        if self._header:
            self._header.end(name.rpartition(":")[2])
            if not self._hidden:
                header, self._header = self._header.close(), None
                if self._open[-1:] != ["teiCorpus"]:  # That header has the dates of the whole corpus.
                    self.structure.describe(header_attributes(header))

    def _characters(self, text: str) -> None:
        if self._header:
            self._header.data(text)
        elif not self._hidden:
            super()._characters(text.strip() if "\n" in text else text)  # A word may be laid out on several lines.

    def _add_plain(self, first: int, count: int) -> None:
        """Take plain lines, as `_start_token` takes a token that was parsed."""
        is_pieces = self._token is not None and not any(f' {key}="' in self._plain[first] for key in _ANNOTATIONS)
        if self._hidden or is_pieces:
            for line in self._plain[first : first + count]:
                self._characters(re.sub(r"\s*<[^>]*>\s*", "", line))
        else:
            self._token = None
            super()._add_plain(first, count)
