"""What our exports add to a corpus that Sparv has imported, beside the import and Sparv's own frequency list.

Usage: python -m benchmarks.annotations [TOKENS] (default 500,000).
"""

import sys

from benchmarks.formats import write_sources
from benchmarks.harness import bench, print_table

SECTIONS = {
    "import": {"importer": "xml_import:parse", "text_annotation": "text"},
    "xml_import": {"elements": ["token", "sentence"]},
    "classes": {"token": "token", "sentence": "sentence"},
    "stats_export": {
        "annotations": ["<token>"],
        "source_annotations": ["token:baseform", "token:upos", "token:ufeats", "token:deprel", "text:date"],
    },
}
STEPS = {
    "Sparv: xml_import": ("run-rule", "xml_import:parse"),
    "Sparv: a frequency list of the same attributes": ("run", "stats_export:freq_list"),
    "Ours: counts": ("run", "sparv_gramprof:counts"),
    "Ours: scores from those counts": ("run", "sparv_gramprof:scores"),
}


def main() -> None:
    """Run the steps one after the other in one corpus directory."""
    with bench() as place:
        write_sources(place.folder, int(sys.argv[1]) if len(sys.argv) > 1 else 500_000)
        corpus = place.corpus("corpus", place.folder / "xml-files", sections=SECTIONS, periods="decade")
        rows = ([name, *place.sparv(corpus, *command, "-j", cold=False)[:3]] for name, command in STEPS.items())
        print_table(["Step", "Seconds", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
