"""A corpus directory in which tests run the real Sparv, and small CoNLL-U inputs."""

import json
import os
import signal
import subprocess

import polars as pl
import yaml

from sparv_gramprof.cli.sparv_command import SPARV
from sparv_gramprof.model.changes import SCHEMAS


class Corpus:
    def __init__(self, folder, environment):
        self.folder, self.environment = folder, environment
        self.source, self.export = folder / "source", folder / "export" / "sparv_gramprof"
        folder.mkdir(parents=True, exist_ok=True)

    def configure(self, importer="sparv_gramprof:conllu", language="eng", sections=None, **options):
        """Write config.yaml. `sections` adds or replaces top-level sections."""
        config = {
            "metadata": {"id": "test", "language": language},
            "import": {"importer": importer},
            "export": {"default": ["sparv_gramprof:all"]},
            "sparv_gramprof": options,
        }
        self.write("config.yaml", yaml.safe_dump(config | (sections or {}), allow_unicode=True, sort_keys=False))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def start(self, *arguments):
        return subprocess.Popen(
            [*SPARV, *(arguments or ["run"])],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def sparv(self, *arguments, fails=False):
        """Run Sparv (`run` by default), check its exit status, and return its output on one line."""
        process = self.start(*arguments)
        try:
            output, _ = process.communicate(timeout=600)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        assert bool(process.returncode) == fails, output
        assert "Traceback" not in output and "An error occurred while executing" not in output, output
        return " ".join(output.split())

    def table(self, name):
        schema = SCHEMAS.get(name.rpartition("/")[2])
        return pl.read_csv(self.export / f"{name}.tsv", separator="\t", schema=schema, infer_schema_length=None)

    def record(self):
        return json.loads((self.export / "run.json").read_bytes())

    def exports(self):
        """The bytes of every visible export."""
        files = (path for path in self.export.rglob("*") if path.is_file())
        names = {path.relative_to(self.export).as_posix(): path for path in files}
        return {name: path.read_bytes() for name, path in names.items() if not name.startswith(".")}


def sentence(*words, **comments):
    """CoNLL-U for words given as `form|lemma|pos|feats|head|deprel` (with `+` between features), or as tuples."""
    lines = [f"# {key.replace('newdoc', 'newdoc id')} = {value}" for key, value in comments.items()]
    for number, word in enumerate(words, 1):
        fields = [field.replace("+", "|") for field in word.split("|")] if isinstance(word, str) else list(word)
        defaults = [fields[0], fields[0], "NOUN", "_", "0" if number == 1 else "1", "root" if number == 1 else "dep"]
        form, lemma, pos, feats, head, deprel = fields + defaults[len(fields) :]
        lines.append(f"{number}\t{form}\t{lemma}\t{pos}\t_\t{feats}\t{head}\t{deprel}\t_\t_")
    return "\n".join(lines) + "\n\n"
