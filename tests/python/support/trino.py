"""A real Trino cluster on loopback: a coordinator and two workers, with Iceberg tables on an S3 server."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from support.postgres import execute
from support.programs import install
from support.s3 import KEY_ID, SECRET, free_ports

HEAPS = {"coordinator": "3G", "worker1": "2G", "worker2": "2G"}
# Short queries on few cores gain nothing from the optimising compiler or a concurrent collector.
QUICK_JAVA = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
JAVA = ["-XX:ReservedCodeCacheSize=400M", "-XX:-UsePerfData"]
JAVA += ["-Djdk.attach.allowAttachSelf=true", "-Dfile.encoding=UTF-8", "-Duser.timezone=UTC"]
START_SECONDS = 240
# Trino does not create the tables of Iceberg's JDBC catalog.
CATALOG_TABLES = """
    create table iceberg_tables (
        catalog_name text, table_namespace text, table_name text,
        metadata_location text, previous_metadata_location text,
        primary key (catalog_name, table_namespace, table_name)
    );
    create table iceberg_namespace_properties (
        catalog_name text, namespace text, property_key text, property_value text,
        primary key (catalog_name, namespace, property_key)
    )
"""


def write_properties(path, settings):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{name}={value}\n".replace("\\", "\\\\") for name, value in settings.items()))


def jdbc_url(database):
    return f"jdbc:postgresql://{database.host}:{database.port}/{database.dbname}"


class TrinoCluster:
    def __init__(self, postgres, s3, is_for_short_queries=True):
        self.postgres, self.s3 = postgres, s3
        self.java = JAVA + (QUICK_JAVA if is_for_short_queries else [])
        self.source, self.catalog = postgres.create_database(), postgres.create_database()
        self.ports = dict(zip(HEAPS, free_ports(len(HEAPS)), strict=True))
        self.url = f"http://127.0.0.1:{self.ports['coordinator']}"
        self.env = {
            "STRATA_TRINO_HOST": "127.0.0.1",
            "STRATA_TRINO_PORT": str(self.ports["coordinator"]),
            "STRATA_TRINO_VIEWS": "views",
        }
        self.nodes = {}

    def __enter__(self):
        self.bin = install("trino-server")
        self.home = self.bin.parent / "opt" / "trino-server"
        self.folder = Path(tempfile.mkdtemp(prefix="strata-trino-"))
        # Each plugin costs start-up time and memory.
        for plugin in "iceberg", "postgresql":
            shutil.copytree(self.home / "plugin" / plugin, self.folder / "plugin" / plugin, copy_function=link)
        execute(self.catalog, CATALOG_TABLES)
        for name, settings in self.catalogs(self.s3.create_bucket()).items():
            write_properties(self.folder / "catalog" / f"{name}.properties", settings)
        try:
            self.start(*HEAPS)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        for name in list(self.nodes):
            self.kill(name)
        shutil.rmtree(self.folder)

    def catalogs(self, bucket):
        iceberg = {
            "connector.name": "iceberg",
            "iceberg.extended-statistics.enabled": "false",
            "fs.hadoop.enabled": "false",
            "fs.native-s3.enabled": "true",
            "s3.endpoint": self.s3.env["STRATA_S3_ENDPOINT"],
            "s3.region": "us-east-1",
            "s3.path-style-access": "true",
            "s3.aws-access-key": KEY_ID,
            "s3.aws-secret-key": SECRET,
        }
        return {
            "source": {
                "connector.name": "postgresql",
                "connection-url": jdbc_url(self.source),
                "connection-user": self.source.user,
                "connection-password": self.source.password,
            },
            "warehouse": iceberg
            | {
                "iceberg.catalog.type": "jdbc",
                "iceberg.jdbc-catalog.catalog-name": "warehouse",
                "iceberg.jdbc-catalog.driver-class": "org.postgresql.Driver",
                "iceberg.jdbc-catalog.connection-url": jdbc_url(self.catalog),
                "iceberg.jdbc-catalog.connection-user": self.catalog.user,
                "iceberg.jdbc-catalog.connection-password": self.catalog.password,
                "iceberg.jdbc-catalog.default-warehouse-dir": f"{bucket}/tables",
            },
            # This Trino's JDBC catalog cannot hold views.
            "views": iceberg
            | {"iceberg.catalog.type": "TESTING_FILE_METASTORE", "hive.metastore.catalog.dir": f"{bucket}/views"},
        }

    def start(self, *names):
        for name in names:
            folder, is_coordinator = self.folder / name, name == "coordinator"
            settings = {
                "coordinator": str(is_coordinator).lower(),
                "node.id": name,
                "node.environment": "tests",
                "node.internal-address": "127.0.0.1",
                "node.bind-ip": "127.0.0.1",
                "http-server.http.port": self.ports[name],
                "http-server.log.enabled": "false",
                "discovery.uri": self.url,
                "plugin.dir": self.folder / "plugin",
                "catalog.config-dir": self.folder / "catalog",
                "query.remote-task.max-error-duration": "10s",
            }
            if is_coordinator:
                settings["node-scheduler.include-coordinator"] = "false"
            write_properties(folder / "config.properties", settings)
            command = [self.bin / "java", f"-Xmx{HEAPS[name]}", *self.java, "-Dconfig=config.properties"]
            command += ["-cp", self.home / "lib" / "*", "io.trino.server.TrinoServer"]
            with (folder / "log").open("w") as log:
                self.nodes[name] = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        self.wait_until_up()

    def kill(self, name):
        node = self.nodes.pop(name)
        node.kill()
        node.wait()

    def wait_until_up(self):
        deadline = time.monotonic() + START_SECONDS
        for name, node in self.nodes.items():
            log = self.folder / name / "log"
            while "SERVER STARTED" not in log.read_text():
                if node.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Trino's {name} did not start:\n{log.read_text()[-3000:]}")
                time.sleep(0.5)


def link(original, copy):
    Path(copy).symlink_to(Path(original).resolve())
