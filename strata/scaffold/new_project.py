"""Makes a dbt project that carries its own copy of strata's macros."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path
from string import Template

import yaml

from strata.errors import Refused
from strata.project import REFERENCE, read_yaml

TEMPLATES = Path(__file__).parent / "templates"
FILES = (
    "dbt_project.yml",
    "profiles.yml",
    "packages.yml",
    "macros/names.sql",
    "models/overview.md",
    ".sqlfluff",
    ".sqlfluffignore",
)
VENDORED = Path("vendor/strata")
INSTALLED = Path("dbt_packages/strata")


def create_project(root: Path) -> None:
    if (root / VENDORED).exists():
        raise Refused(f"{root} is already a strata project. To renew its macros, run: strata init --upgrade {root}")
    if in_the_way := [str(file) for file in (*FILES, INSTALLED) if (root / file).exists()]:
        raise Refused(
            f"{root} already holds {', '.join(in_the_way)}, so nothing was written.\n"
            "Name a new folder, or add strata to that project as a dbt package: see docs/own-database.md."
        )
    flags = yaml.safe_dump({"flags": read_yaml(REFERENCE / "dbt_project.yml")["flags"]}, sort_keys=False)
    for file in (*FILES, ".gitignore"):
        template = Template((TEMPLATES / f"{Path(file).name}.template").read_text(encoding="utf-8"))
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        # A repository that was just made may have a .gitignore, which is kept.
        with (root / file).open("a", encoding="utf-8") as output:
            output.write("\n" * bool(output.tell()) + template.substitute(name=project_name(root), flags=flags))
    vendor_macros(root)


def upgrade_project(root: Path) -> None:
    if not (root / VENDORED / "dbt_project.yml").exists():
        raise Refused(f"{root} has no {VENDORED}, so there is nothing to upgrade. Name a folder made by: strata init")
    shutil.rmtree(root / VENDORED)
    vendor_macros(root)


def project_name(root: Path) -> str:
    """A project's name is a variable in every model, so the suffix keeps it from hiding `source` or `strata`."""
    name = re.sub(r"[^a-z0-9]+", "_", root.resolve().name.lower()).lstrip("_0123456789").rstrip("_")
    return name if name.endswith("warehouse") else f"{name}_warehouse".lstrip("_")


def vendor_macros(root: Path) -> None:
    shutil.copytree(REFERENCE / "macros", root / VENDORED / "macros", copy_function=shutil.copyfile)
    shutil.copyfile(REFERENCE / "models/_strata_columns.md", root / VENDORED / "macros/_strata_columns.md")
    package = {
        "name": "strata",
        "version": version("strata"),
        "require-dbt-version": read_yaml(REFERENCE / "dbt_project.yml")["require-dbt-version"],
    }
    (root / VENDORED / "dbt_project.yml").write_text(
        "# `strata init --upgrade` replaces this whole folder, so keep your own macros out of it.\n"
        + yaml.safe_dump(package, sort_keys=False),
        encoding="utf-8",
    )
    install_package(root / INSTALLED)


def install_package(link: Path) -> None:
    """What `dbt deps` would do, but with a relative link, which still holds in a clone."""
    link.parent.mkdir(exist_ok=True)
    if link.is_dir() and not link.is_symlink():
        shutil.rmtree(link)
    link.unlink(missing_ok=True)
    try:
        link.symlink_to(".." / VENDORED, target_is_directory=True)
    except OSError:
        # Windows lets few users make a link.
        shutil.copytree(link.parents[1] / VENDORED, link)
