"""The manifest that dbt saves. dbt is started only if the project has changed since."""

import os
from pathlib import Path
from typing import Any

import msgspec

from strata import settings
from strata.invoke_dbt import invoke_dbt
from strata.project import Project, find_project, read_yaml


class Manifest(msgspec.Struct):
    metadata: dict[str, Any]
    nodes: dict[str, Any]


def current_manifest() -> Manifest:
    project = find_project()
    saved, declared = project.target / "manifest.json", read_yaml(project.root / "dbt_project.yml")
    if saved.exists() and saved.stat().st_mtime_ns > last_edit(project, declared):
        try:
            manifest = msgspec.json.decode(saved.read_bytes(), type=Manifest)
            made_for = manifest.metadata.get("project_name"), manifest.metadata.get("adapter_type")
            if made_for == (declared.get("name"), settings.target()):
                return manifest
        except msgspec.DecodeError:
            pass  # A build is writing it, or was killed while it did.
    invoke_dbt(["parse", "--write-json"]).raise_failures()
    return msgspec.json.decode(saved.read_bytes(), type=Manifest)


def last_edit(project: Project, declared: dict[str, Any]) -> int:
    """When a file that can hold a setting was last written, moved or removed."""
    packages = project.root / declared.get("packages-install-path", "dbt_packages")
    # A path may be Jinja, as the reference project's are, so the usual folders always count.
    names = {"models", "macros", *declared.get("model-paths", []), *declared.get("macro-paths", [])}
    folders = [project.root / name for name in names]
    folders += [*packages.glob("*/macros"), *packages.glob("*/models")]
    paths = [project.root / "dbt_project.yml"]
    for folder in folders:
        for parent, _, files in os.walk(folder):
            paths += [Path(parent), *(Path(parent, name) for name in files)]
    return max(max(status.st_mtime_ns, status.st_ctime_ns) for status in map(os.lstat, paths))
