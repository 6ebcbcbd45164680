"""The commands of docs/tutorial.md and the examples of docs/api.md, as they are written."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.conftest import ROOT


def test_the_tutorial_and_the_api_examples(tmp_path, sparv_env, monkeypatch):
    environment = sparv_env | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{sparv_env['PATH']}"}
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), re.S)
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
    assert len(steps) > 8
    folder = tmp_path
    for command, expected in steps:
        if command.startswith("cd "):
            folder /= command.removeprefix("cd ")
            continue
        done = subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
        output = done.stdout + done.stderr
        assert done.returncode == 0, output
        pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
        assert re.search(".*".join(pieces), " ".join(output.split())), output

    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert attempted > 10 and not failed
    assert (tmp_path / "lass.html").is_file() and (tmp_path / "by-author.html").is_file()
