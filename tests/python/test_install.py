"""The three ways to install strata, each outside the checkout: a wheel, a git URL, and a dbt package."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import venv
from contextlib import closing

import pytest
from support.own_project import commit_all
from support.workspace import REPO

from strata.connections import open_duckdb


def run(*command, cwd=None):
    # Python's own bytecode is not strata's doing, and nothing may come from the checkout.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(environment, command, *arguments):
    run(sys.executable, "-m", "pip", "--python", environment, command, "--disable-pip-version-check", *arguments)


def checksums(environment):
    [package] = environment.glob("lib/*/site-packages/strata")
    return {file: hashlib.sha256(file.read_bytes()).digest() for file in package.rglob("*") if file.is_file()}


def write_times(environment):
    return {path: path.lstat().st_mtime_ns for path in environment.rglob("*")}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository, so that what is not yet committed is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPO).split("\0"):
        if (REPO / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPO / name, folder / name, follow_symlinks=False)
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def environment(repository, tmp_path_factory):
    """A clean environment with the wheel in it."""
    folder = tmp_path_factory.mktemp("install")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    venv.create(folder / "venv", symlinks=True)
    pip(folder / "venv", "install", "--no-compile", *folder.glob("*.whl"))
    yield folder / "venv"
    shutil.rmtree(folder)


def test_the_wheel_runs_the_reference_project_and_writes_only_under_its_home(environment, tmp_path):
    before = write_times(environment)
    run(environment / "bin/strata", "run", cwd=tmp_path)

    assert write_times(environment) == before
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
    assert (tmp_path / "data/logs/dbt.log").exists()
    with closing(open_duckdb(tmp_path / "data/warehouse.duckdb")) as warehouse:
        assert warehouse.execute("select count(*) > 0 from dm.sales_report").fetchall() == [(True,)]

    nodes = json.loads((tmp_path / "data/target/manifest.json").read_text())["nodes"].values()
    in_checkout = [*REPO.glob("models/**/*.sql"), *REPO.glob("seeds/*.csv"), *REPO.glob("tests/data/**/*.sql")]
    assert {REPO / node["original_file_path"] for node in nodes} >= set(in_checkout)


def test_a_git_url_installs_the_same_files_as_the_wheel(environment, repository, tmp_path):
    from_wheel = checksums(environment)
    pip(environment, "uninstall", "--yes", "strata")
    pip(environment, "install", "--no-compile", f"git+{repository.as_uri()}")
    assert checksums(environment) == from_wheel

    run(environment / "bin/strata", "init", "shop", cwd=tmp_path)
    assert (tmp_path / "shop/dbt_packages/strata/macros/versions/versions.sql").exists()


def test_the_dbt_package_brings_its_macros_and_nothing_else(make_workspace, repository, tmp_path, monkeypatch):
    files = {
        "dbt_project.yml": "{name: theirs, profile: theirs}",
        "profiles.yml": "theirs: {target: dev, outputs: {dev: {type: duckdb, path: data.duckdb}}}",
        "packages.yml": f"packages: [{{git: '{repository.as_uri()}', revision: main}}]",
        "models/digest.sql": """select {{ strata.sha256_hex("'a'") }} as digest""",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    workspace = make_workspace("duckdb", name="theirs", project=tmp_path)
    workspace.dbt("deps", "--no-send-anonymous-usage-stats", DBT_TARGET="dev")
    output = workspace.dbt("build", "--no-send-anonymous-usage-stats", DBT_TARGET="dev").output

    assert "WARNING" not in output
    manifest = json.loads((workspace.folder / "target/manifest.json").read_text())
    kinds = "nodes", "sources", "unit_tests", "exposures", "metrics", "semantic_models"
    assert [name for kind in kinds for name in manifest[kind]] == ["model.theirs.digest"]
    with closing(open_duckdb(tmp_path / "data.duckdb")) as warehouse:
        assert warehouse.execute("select table_name from information_schema.tables").fetchall() == [("digest",)]
        assert warehouse.execute("select * from digest").fetchall() == [(hashlib.sha256(b"a").hexdigest(),)]
