"""Every version of every row, deletes included, with dbt and no CDC service."""

from importlib import import_module
from typing import TYPE_CHECKING

from strata.errors import Refused

if TYPE_CHECKING:
    from strata.payloads import Landed, land
else:

    def __getattr__(name):
        # Every command imports this package, and few of them need the database drivers.
        if name in ("Landed", "land"):
            return getattr(import_module("strata.payloads"), name)
        raise AttributeError(f"module 'strata' has no attribute {name!r}")


__all__ = ["Landed", "Refused", "land"]
