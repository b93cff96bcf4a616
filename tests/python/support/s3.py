"""A real S3 server on loopback: SeaweedFS."""

import itertools
import json
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from support.programs import install

KEY_ID, SECRET = "strata-tests", "s3-s3cr'et/{{x}}+%s"
SERVICES = ("master", "volume", "filer", "s3")
START_SECONDS = 90


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class S3Server:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="strata-s3-"))
        self.numbers = itertools.count(1)
        names = [f"{service}.port{suffix}" for service in SERVICES for suffix in ("", ".grpc")]
        self.ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.env = {
            "STRATA_S3_ENDPOINT": f"http://127.0.0.1:{self.ports['s3.port']}",
            "STRATA_S3_KEY_ID": KEY_ID,
            "DBT_ENV_SECRET_S3_SECRET": SECRET,
        }
        identity = {"name": "tests", "credentials": [{"accessKey": KEY_ID, "secretKey": SECRET}], "actions": ["Admin"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        command = [
            install("seaweedfs") / "weed", "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
            "-s3", "-s3.port.iceberg=0", "-s3.config=s3.json", "-dir=.", "-volume.max=200",
            "-master.volumeSizeLimitMB=1024", *(f"-{name}={port}" for name, port in self.ports.items()),
        ]  # fmt: skip
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        try:
            self.wait_until_up()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.folder)

    def wait_until_up(self):
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.ports["s3.port"])).close()
                return self.put("s3://ready/ready", b"ready")
            except OSError:
                time.sleep(0.2)
        raise RuntimeError(f"SeaweedFS did not start:\n{(self.folder / 'log').read_text()[-2000:]}")

    def create_bucket(self, copy_of=None):
        """Return the URL of a new bucket, which holds the files of a folder."""
        url = f"s3://bucket{next(self.numbers)}"
        self.put(f"{url}/created", b"created")
        for path in copy_of.rglob("*.*") if copy_of else []:
            self.put(f"{url}/{path.relative_to(copy_of)}", path.read_bytes())
        return url

    def put(self, url, content):
        self.request("PUT", url, content)

    def delete(self, url):
        self.request("DELETE", url)

    def request(self, method, url, content=None):
        """The server's own file interface reaches the same objects, and needs no signature."""
        address = f"http://127.0.0.1:{self.ports['filer.port']}/buckets/{quote(url.removeprefix('s3://'))}"
        request = urllib.request.Request(address, content, {"Content-Type": "application/octet-stream"}, method=method)
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30).close()
