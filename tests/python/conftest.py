import os

import pytest
from support.postgres import PostgresServer
from support.workspace import ENGINES, Workspace

from strata.demo import bookings
from strata.invoke_dbt import environment


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Try many random cases of each property.")


def pytest_collection_modifyitems(items):
    """Files that take long go first, or one worker would be left with them at the end."""
    long = "runs", "source_changes", "real_days", "properties", "manual", "greenplum", "install", "own_database"
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in long)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("A skipped test is a failure in CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def _no_real_settings():
    """A developer's own variables must never point a test at real data."""
    for name in list(os.environ):
        if name.startswith(("STRATA_", "DBT_")):
            del os.environ[name]


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture(scope="session")
def make_workspace(postgres, tmp_path_factory):
    root, shared_cache = tmp_path_factory.mktemp("workspaces"), tmp_path_factory.mktemp("cache")

    def make(engine, **options):
        workspace = Workspace(postgres, root, engine, **options)
        # Every workspace compiles the same macros.
        cache = workspace.folder / "target" / "strata-cache"
        if not cache.exists():
            cache.parent.mkdir(exist_ok=True)
            cache.symlink_to(shared_cache)
        return workspace

    return make


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def workspace(make_workspace, engine):
    """The reference project, with an empty source and an empty warehouse."""
    return make_workspace(engine)


@pytest.fixture(scope="session")
def make_airline(make_workspace):
    """Makes a workspace whose source holds a small generated airline, built as far as the marts."""
    saved = set()

    def make(engine):
        workspace = make_workspace(engine)
        if engine in saved:
            workspace.restore("airline")
            return workspace
        with environment(workspace.env):
            bookings.generate(days=10, scale=0.1)
        workspace.build("--select", "tag:bookings")
        workspace.save("airline")
        saved.add(engine)
        return workspace

    return make


@pytest.fixture
def airline(make_airline, engine):
    return make_airline(engine)
