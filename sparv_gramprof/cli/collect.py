"""`gramprof collect`: count many corpora, and score them together."""

import argparse
import os
import re
import sys
from pathlib import Path

import yaml
from filelock import FileLock, Timeout

from sparv_gramprof.cli.sparv_command import SPARV
from sparv_gramprof.config.corpus_config import NAME
from sparv_gramprof.config.groups.korp import CONFIG, COUNTS
from sparv_gramprof.core.files import digest, write_atomically
from sparv_gramprof.errors import ConfigError, GramprofError
from sparv_gramprof.workflow.corpora import CorpusDirectory, owner
from sparv_gramprof.workflow.driver import LOG, SLURM_CORES, Driver
from sparv_gramprof.workflow.job import SCORE, is_done

_MOST_LOG_LINES = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add = parser.add_argument
    add("corpora", nargs="*", type=Path, metavar="CORPUS", help="corpus directories, to start a new collection with")
    add("-d", "--dir", type=Path, default=Path(), help="the collection, whose config has `include` (default: here)")
    add("-j", "--cores", type=_positive, help=f"cores to use (default: all), or for each Slurm job ({SLURM_CORES})")
    add("-n", "--dry-run", action="store_true", help="only say what would be done")
    add("--slurm", action="store_true", help="submit a Slurm job for each corpus")
    add("--jobs", type=_positive, default=50, help="most Slurm jobs at a time (default: %(default)s)")
    add(
        "--resource",
        action="append",
        default=[],
        type=_resource,
        metavar="[RULE:]KEY=VALUE",
        help="a Snakemake resource, such as slurm_account=x, runtime=60 or score:mem_mb=64000; may be repeated",
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 1 up")
    return int(text)


def _resource(text: str) -> list[str]:
    if not re.fullmatch(r"((count|score):)?\w+=.+", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not KEY=VALUE, count:KEY=VALUE or score:KEY=VALUE")
    return text.split("=", 1)


def run(arguments: argparse.Namespace) -> int:
    """Run the jobs that are not done, and report those that fail."""
    collection = _collection(arguments.dir.resolve(), arguments.corpora)
    jobs = {_job_name(corpus): corpus for corpus in map(owner, collection.included) if corpus}
    jobs[SCORE] = collection
    workdir = collection.folder / ".gramprof"
    workdir.mkdir(exist_ok=True)
    try:
        with FileLock(workdir / "lock", timeout=0):
            due = [job for job, corpus in jobs.items() if not is_done(workdir, job, corpus)]
            to_count = [job for job in due if job != SCORE]
            if not due:
                print("Nothing has changed.")
                return 0
            print(f"{len(to_count):,} of {len(jobs) - 1:,} corpora to count, and then all to score.", flush=True)
            if arguments.dry_run:
                print("".join(f"  {jobs[job].folder}\n" for job in to_count), end="")
                return 0
            for job in {*due, SCORE}:
                (workdir / f"{job}.done").unlink(missing_ok=True)
                (workdir / f"{job}.log").unlink(missing_ok=True)
            for line in _driver(arguments).run(workdir, jobs, len(to_count)):
                print(line, end="", flush=True)
    except Timeout:
        raise GramprofError(f"{collection.folder} is already being collected.", hint="Wait for that run.") from None
    return _report(workdir, jobs)


def _collection(folder: Path, corpora: list[Path]) -> CorpusDirectory:
    """Open a collection. If it is new, give it a config that has the first corpus's settings."""
    config, collection = folder / CONFIG, CorpusDirectory(folder)
    for corpus in corpora:
        if not (corpus / CONFIG).is_file():
            raise ConfigError(f"{corpus} is not a corpus directory: it has no {CONFIG}.", hint="Check the path.")
    corpora = [corpus.resolve() for corpus in corpora if corpus.resolve() != folder]
    if corpora and not config.exists():
        first = CorpusDirectory(corpora[0])
        shared = ("date", "date_format", "periods", "period_attribute", "method", "unit", "strata")
        settings = {key: value for key, value in first.section(NAME).items() if key in shared}
        new = {
            "metadata": {
                "id": re.sub(r"[^a-z0-9]+", "-", folder.name.lower()).strip("-") or "collection",
                "language": first.section("metadata").get("language", "swe"),
            },
            "export": {"default": [f"{NAME}:all"]},
            NAME: {"include": [os.path.relpath(corpus, folder) for corpus in corpora], **settings},
        }
        write_atomically(config, yaml.safe_dump(new, allow_unicode=True, sort_keys=False).encode())
        print(f"Wrote {config}. Set the periods and other options there.")
    if not config.is_file() or not collection.included:
        raise ConfigError(
            f"{folder} is not a collection: it needs a {CONFIG} that lists corpora under {NAME}.include.",
            hint="Start one with `gramprof collect --dir NEW_FOLDER CORPUS...`.",
        )
    if corpora and {corpus.folder for corpus in map(owner, collection.included) if corpus} != set(corpora):
        raise ConfigError(f"{config} includes other corpora.", hint="Edit `include` there, and name no corpora here.")
    for counts in collection.included:
        if not owner(counts) and not counts.exists():
            raise ConfigError(f"{config}: {os.path.relpath(counts, folder)} does not exist.", hint="Check `include`.")
    return collection


def _job_name(corpus: CorpusDirectory) -> str:
    return f"count-{re.sub(r'[^A-Za-z0-9_-]', '_', corpus.folder.name)[:80]}-{digest(str(corpus.folder))[:8]}"


def _driver(arguments: argparse.Namespace) -> Driver:
    resources = dict(arguments.resource)
    return Driver(
        sparv=SPARV, cores=arguments.cores, slurm=arguments.slurm, most_jobs=arguments.jobs, resources=resources
    )


def _report(workdir: Path, jobs: dict[str, CorpusDirectory]) -> int:
    undone = [job for job in jobs if not (workdir / f"{job}.done").exists()]
    if not undone:
        print((workdir / f"{SCORE}.log").read_text(encoding="utf-8").strip())
        print(f"The results are in {jobs[SCORE].folder / COUNTS.parent}.")
        return 0
    logs = {str(jobs[job].folder): log for job in undone if (log := workdir / f"{job}.log").exists()}
    for name, log in (logs or {"Snakemake": workdir / LOG}).items():
        lines = log.read_text(encoding="utf-8").strip().splitlines()[-_MOST_LOG_LINES:]
        print(f"\n{name} failed (see {log}):", *(f"  {line.rstrip()}" for line in lines), sep="\n", file=sys.stderr)
    print("\nThe collection was not scored. Run again to redo only what is left.", file=sys.stderr)
    return 1
