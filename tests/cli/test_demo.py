"""`gramprof demo`, from the checkout and from a built wheel."""

import subprocess
import sys
import zipfile

from tests.conftest import ROOT

COMMAND = [sys.executable, "-c", "import sys; from sparv_gramprof.cli import main; sys.exit(main())", "demo"]


def test_the_demo_runs_from_a_wheel_and_leaves_the_users_sparv_alone(tmp_path, sparv_env):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    environment = {name: value for name, value in sparv_env.items() if name != "SPARV_DATADIR"}
    environment |= {"PYTHONPATH": str(tmp_path / "site"), "XDG_CONFIG_HOME": str(tmp_path / "own")}
    done = subprocess.run(COMMAND, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "telegraph new" in " ".join(done.stdout.split())
    assert (tmp_path / "demo/export/sparv_gramprof/report.html").stat().st_size > 100_000
    assert not (tmp_path / "own").exists()


def test_the_demo_overwrites_nothing(tmp_path, sparv_env):
    (tmp_path / "config.yaml").write_text("mine")
    done = subprocess.run([*COMMAND, tmp_path], env=sparv_env, capture_output=True, text=True)
    assert done.returncode == 1 and "is not empty" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
