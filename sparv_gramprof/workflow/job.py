"""One job of the workflow: `sparv run` in one corpus. It runs in the workflow's folder, which has the plan."""

import json
import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from sparv_gramprof.core.files import write_atomically
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.version import __version__
from sparv_gramprof.workflow.corpora import CorpusDirectory

SCORE = "score"


def is_done(workdir: Path, job: str, corpus: CorpusDirectory) -> bool:
    """Tell whether a job has succeeded, and nothing that went in or came out has changed since."""
    receipt = workdir / f"{job}.done"
    try:
        return receipt.is_file() and receipt.read_bytes() == _receipt(corpus.inputs(), job, corpus)
    except GramprofError:  # The job will fail and report it, while the others go on.
        return False


def _receipt(inputs: str, job: str, corpus: CorpusDirectory) -> bytes:
    release = __version__ if job == SCORE else ""  # A new release scores again, but counts outlast it.
    return f"{release} {inputs} {corpus.outputs(counts_only=job != SCORE)}".encode()


def run(job: str, threads: str) -> int:
    """Run Sparv. Leave `<job>.log`, and `<job>.done` if it succeeds."""
    plan = json.loads(Path("plan.json").read_bytes())
    corpus, targets = CorpusDirectory(Path(plan["jobs"][job]["folder"])), plan["jobs"][job]["targets"]
    started = Path(f"{job}.started")
    with FileLock(f"{job}.lock"), Path(f"{job}.log").open("w", encoding="utf-8") as log:

        def sparv(*arguments: str) -> int:
            return subprocess.call(
                [*plan["sparv"], "run", *arguments],
                cwd=corpus.folder,
                env={**os.environ, "POLARS_MAX_THREADS": threads, "OMP_NUM_THREADS": threads},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        try:
            inputs = corpus.inputs()
        except GramprofError as error:
            print(error, file=log)
            return 1
        if started.exists():  # The last attempt was killed, at a time limit for example, and left Sparv's lock.
            sparv("--unlock")
        started.touch()
        status = sparv(*targets, "--cores", threads, "--simple")
        if status >= 0:
            started.unlink()
        if status == 0:
            write_atomically(Path(f"{job}.done"), _receipt(inputs, job, corpus))
    return int(status != 0)


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
