"""Keeps the source's names and comments text, in SQL, Jinja and YAML."""

import re
from collections.abc import Collection

from strata.connections import quoted

BRACE = "{{ '{' }}"


def identifier(name: str, keywords: Collection[str]) -> str:
    """A column's name as a model writes it."""
    return name if re.fullmatch(r"[a-z_][a-z0-9_]*", name) and name not in keywords else escape_jinja(quoted(name))


def escape_jinja(text: str) -> str:
    """dbt renders models and YAML values alike. Rendered, this gives `text` back."""
    return re.sub(r"\{(?=[{%#])", BRACE, text)


def unescape_jinja(text: str) -> str:
    return text.replace(BRACE, "{")
