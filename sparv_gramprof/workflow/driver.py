"""Running the jobs of a collection with Snakemake, here or on Slurm."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from joblib import cpu_count

from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.core.files import write_atomically
from sparv_gramprof.errors import GramprofError
from sparv_gramprof.workflow.corpora import CorpusDirectory
from sparv_gramprof.workflow.job import SCORE

LOG = "snakemake.log"
SLURM_CORES = 4
_SLURM_RESOURCES = {"mem_mb": "16000", "runtime": "720"}


@dataclass(frozen=True, kw_only=True)
class Driver:
    """How jobs are run.

    Attributes:
        sparv: The command `python -m sparv`.
        cores: The cores in all, or for each Slurm job. None takes the default.
        slurm: Whether jobs are submitted to Slurm.
        most_jobs: The most Slurm jobs at a time.
        resources: Snakemake's resources by `key` or `rule:key`.
    """

    sparv: Sequence[str]
    cores: int | None
    slurm: bool
    most_jobs: int
    resources: Mapping[str, str]

    def run(self, workdir: Path, jobs: Mapping[str, CorpusDirectory], to_count: int) -> Iterator[str]:
        """Run the jobs that have no receipt, and yield the lines that tell of progress. All lines go to `LOG`."""
        if self.slurm and not (shutil.which("sbatch") and shutil.which("sacct")):
            raise GramprofError("--slurm needs sbatch and sacct.", hint="Run this on the cluster's login node.")
        cores = self.cores or (SLURM_CORES if self.slurm else cpu_count())
        write_atomically(workdir / "plan.json", self._plan(jobs, cores, to_count))
        command = self._command(cores)
        with (
            (workdir / LOG).open("w", encoding="utf-8") as log,
            subprocess.Popen(command, cwd=workdir, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run,
        ):
            for line in run.stdout or ():
                log.write(line)
                if re.match(r"\d+ of \d+ steps|Job \d+ has been submitted", line):
                    yield line

    def _plan(self, jobs: Mapping[str, CorpusDirectory], cores: int, to_count: int) -> bytes:
        own = [target for target in jobs[SCORE].section("export").get("default") or () if str(target).startswith(NAME)]
        targets = dict.fromkeys(jobs, (f"{NAME}:counts",)) | {SCORE: own or [f"{NAME}:all"]}
        plan = {
            "sparv": self.sparv,
            "threads": {"count": cores if self.slurm else max(cores // max(to_count, 1), 1), SCORE: cores},
            "resources": {rule: self._resources(rule) for rule in ("count", SCORE)},
            "jobs": {job: {"folder": str(corpus.folder), "targets": targets[job]} for job, corpus in jobs.items()},
        }
        return json.dumps(plan, indent=1).encode()

    def _command(self, cores: int) -> list[str]:
        command = [*self.sparv[:-1], "snakemake", "--snakefile", str(Path(__file__).with_name("Snakefile"))]
        command += ["--nolock", "--keep-going", "--rerun-incomplete", "--rerun-triggers", "mtime"]
        command += ["--scheduler", "greedy"]
        command += ["--slurm", "--jobs", str(self.most_jobs)] if self.slurm else ["--cores", str(cores)]
        command += ["--latency-wait", "60"] if self.slurm else []
        return command

    def _resources(self, rule: str) -> dict[str, int | str]:
        """Return a rule's resources. They go in the plan, as Snakemake reads those on its command line as Python."""
        for_all = {key: value for key, value in self.resources.items() if ":" not in key}
        own = {key.partition(":")[2]: value for key, value in self.resources.items() if key.startswith(f"{rule}:")}
        given = (_SLURM_RESOURCES if self.slurm else {}) | for_all | own
        return {key: _resource_value(key, value) for key, value in given.items()}


def _resource_value(key: str, text: str) -> int | str:
    """Return an amount as a number, and a name as text, without any quotes that were put around it for Snakemake."""
    if text.isdecimal() and not key.startswith("slurm_"):
        return int(text)
    return re.sub(r"""^(['"])(.*)\1$""", r"\2", text)
