"""The synthetic corpus with lemmas that a page, a sheet or a terminal could take for something else."""

import base64
import gzip
import json
import re

MARKUP = '</script><img src="x" onerror="window.broken=1"><!--'
FORMULA = "=1+1"
RENAMED = {"lass": MARKUP, "stab": FORMULA, "kettle": "NA", "harbour": "hårbour", "lantern": "a\x1b[2J[bold]&pos=#"}


def write_awkward(synthetic, folder):
    for path in synthetic.iterdir():
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n")]
        for row in rows:
            if len(row) == 10 and row[2] in RENAMED:
                row[1] = row[2] = RENAMED[row[2]]
        (folder / path.name).write_text("\n".join("\t".join(row) for row in rows), encoding="utf-8")
    return folder


def counted_by_hand(folder, lemma, feature, step=20):
    """Return, per period, how many tokens of a lemma have a feature, and how many there are."""
    periods = {}
    for path in sorted(folder.iterdir()):
        text = path.read_text(encoding="utf-8")
        sums = periods.setdefault(int(re.search(r"# date = (\d+)", text)[1]) // step, [0, 0])
        for row in (line.split("\t") for line in text.split("\n")):
            if len(row) == 10 and row[2] == lemma:
                sums[0] += feature in row[5].split("|")
                sums[1] += 1
    return list(periods.values())


def unpacked(html):
    """Return the data in a report by block."""
    found = re.findall(r'<script type="application/gzip" id="([^"]+)">([^<]*)', html)
    return {name: json.loads(gzip.decompress(base64.b64decode(packed))) for name, packed in found}
