"""Lands every member of a paged HTTP API as one batch.

    python examples/poll_api.py https://api.example.com/members && strata build --select tag:loyalty

Each page is {"data": [records], "next": the next page's URL, or null}.
"""

import json
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import urljoin
from urllib.request import urlopen

import strata


def fetch_records(url: str) -> Iterator[dict[str, Any]]:
    # Let errors through. A generator that stopped quietly would make the later pages' members look deleted.
    while url:
        with urlopen(url, timeout=30) as response:
            page = json.load(response, parse_float=Decimal)
        yield from page["data"]
        url = page["next"] and urljoin(url, page["next"])


def main(url: str) -> None:
    landed = strata.land("members", fetch_records(url))
    print(f"Landed {landed.records} members")


if __name__ == "__main__":
    main(sys.argv[1])
