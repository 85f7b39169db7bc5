"""A long list, one page at a time, so that a page's weight does not grow with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from flask import request

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    skipped: int
    number: int
    last: int


def page_of(items: Sequence[Item], size: int) -> Page[Item]:
    """The nearest page to the one asked for, since the list may have shrunk under an old link."""
    last = max(ceil(len(items) / size), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    skipped = (number - 1) * size
    return Page(items[skipped : skipped + size], skipped, number, last)
