"""How fast one address may start matches, and how many files are imported at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from referee.rules.problems import Problem

BURST = 300
SECONDS_APART = 2
IMPORTS_IN_LINE = 4  # fewer than the server has threads, or nobody else would be answered


class TooFast(Problem):
    pass


class Throttle:
    def __init__(self) -> None:
        self._rested_at: dict[str | None, float] = {}  # when each address has its burst back
        self._lock, self._importing = threading.Lock(), threading.Lock()
        self._line = threading.Semaphore(IMPORTS_IN_LINE)

    @contextmanager
    def turn_to_import(self) -> Iterator[None]:
        if not self._line.acquire(blocking=False):
            raise TooFast("importer_busy")
        try:
            with self._importing:
                yield
        finally:
            self._line.release()

    def admit(self, address: str | None) -> None:
        with self._lock:
            now = monotonic()
            self._rested_at = {known: at for known, at in self._rested_at.items() if at > now}
            rested_at = self._rested_at.get(address, now)
            if rested_at - now > (BURST - 1) * SECONDS_APART:
                raise TooFast("too_many_matches")
            self._rested_at[address] = rested_at + SECONDS_APART
