"""The manual cannot rot: its commands run, its links lead somewhere, and its reference is whole."""

import re

import click
from support.pages import lines, run_page
from support.workspace import REPO

from strata.cli import main

DOCS = REPO / "docs"


def code():
    files = [*REPO.glob("macros/**/*.sql"), *REPO.glob("strata/**/*.py"), *REPO.glob("profiles/*.yml")]
    return "".join(file.read_text() for file in files)


def test_the_tutorial_prints_what_it_shows(tmp_path):
    steps = run_page(DOCS / "tutorial.md", tmp_path)
    assert any(shown for _, shown, _ in steps)
    for commands, shown, printed in steps:
        assert [line for line in lines(shown) if line not in lines(printed)] == [], commands + printed


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*REPO.glob("*.md"), *DOCS.glob("*.md"), *REPO.glob("examples/**/*.md")]:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            file = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.M) if anchor and file.is_file() else []
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            if not file.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_reference_has_every_command_option_and_variable():
    reference = (DOCS / "reference.md").read_text()
    missing = [
        name for name in set(re.findall(r"\b(?:STRATA|DBT_ENV_SECRET)_\w*[A-Z]\b", code())) if name not in reference
    ]
    for name, command in main.commands.items():
        row = "".join(line for line in reference.splitlines() if line.startswith(f"| `strata {name}"))
        options = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
        missing += [f"{name} {word}" for word in [name, *options] if word not in row]
    assert missing == []


def test_each_refusal_is_quoted_as_the_code_words_it():
    quotes = re.findall(r"^\| `([^`]+)` \|", (DOCS / "operations.md").read_text(), re.M)
    parts = [part.strip() for quote in quotes for part in re.split(r"\b(?:N|M|NAME)\b", quote)]
    everything = code()
    assert parts
    assert [part for part in parts if part not in everything] == []
