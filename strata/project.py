"""Finds the dbt project that a command is about."""

import os
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Project:
    root: Path
    profiles: Path
    target: Path
    logs: Path


def find_project() -> Project:
    """The project that holds the working directory, or else the reference project."""
    here = Path(os.environ.get("DBT_PROJECT_DIR", ".")).absolute()
    root = next((folder for folder in (here, *here.parents) if (folder / "dbt_project.yml").exists()), CHECKOUT)
    profiles = root / "profiles" if (root / "profiles").is_dir() else root
    return Project(
        root=root,
        profiles=Path(os.environ.get("DBT_PROFILES_DIR") or profiles).absolute(),
        target=root / os.environ.get("DBT_TARGET_PATH", "target"),
        logs=root / os.environ.get("DBT_LOG_PATH", "logs"),
    )
