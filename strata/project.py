"""Finds the dbt project that a command is about."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from strata import settings
from strata.errors import Refused

PACKAGE = Path(__file__).parent
# A wheel carries the reference project inside the package. A checkout is that project.
IN_WHEEL = PACKAGE / "reference"
REFERENCE = IN_WHEEL if IN_WHEEL.is_dir() else PACKAGE.parent


@dataclass(frozen=True)
class Project:
    root: Path
    profiles: Path
    target: Path
    logs: Path

    @property
    def is_reference(self) -> bool:
        """Only the reference project has demo sources."""
        return read_yaml(self.root / "dbt_project.yml").get("name") == "strata"


def find_project() -> Project:
    """The project that holds the working directory, or else the reference project."""
    named = os.environ.get("DBT_PROJECT_DIR")
    root = settings.project_around(Path(named or ".").absolute())
    if named and not root:
        raise Refused(f"DBT_PROJECT_DIR is {named}, which holds no dbt_project.yml. Correct it, or unset it.")
    output = root or settings.home()
    root = root or REFERENCE
    profiles = next((folder for folder in (root / "profiles", root) if (folder / "profiles.yml").exists()), None)
    return Project(
        root=root,
        profiles=Path(os.environ.get("DBT_PROFILES_DIR") or profiles or Path.home() / ".dbt").absolute(),
        target=output / os.environ.get("DBT_TARGET_PATH", "target"),
        logs=output / os.environ.get("DBT_LOG_PATH", "logs"),
    )


def read_yaml(file: Path) -> dict[str, Any]:
    try:
        content = yaml.load(file.read_bytes(), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise Refused(f"{file} is not valid YAML: {error}\nCorrect it, then run the command again.") from None
    return content if isinstance(content, dict) else {}
