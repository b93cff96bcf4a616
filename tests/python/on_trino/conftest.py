"""`make test-trino`. Tests that are imported from the folder above run here on Trino."""

import pytest
from support.s3 import S3Server
from support.trino import TrinoCluster
from support.trino_workspace import TrinoWorkspace
from support.workspace import Workspace


@pytest.fixture(scope="session")
def cluster(postgres):
    with S3Server() as s3, TrinoCluster(postgres, s3) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def make_workspace(cluster, tmp_path_factory):
    root = tmp_path_factory.mktemp("workspaces")

    def make(engine, **options):
        if engine == "trino":
            return TrinoWorkspace(cluster, root, **options)
        return Workspace(cluster.postgres, root, engine, **options)

    return make


@pytest.fixture(scope="session")
def engine():
    return "trino"
