"""Lands batches of API records in stg, where they wait for the next build."""

from strata.payloads.batches import land, land_file
from strata.payloads.queue import Landed

__all__ = ["Landed", "land", "land_file"]
