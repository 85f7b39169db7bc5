"""How fast one address may start matches."""

import threading
from time import monotonic

from referee.rules.problems import Problem

BURST = 300
SECONDS_APART = 2


class TooFast(Problem):
    pass


class Throttle:
    def __init__(self) -> None:
        self._rested_at: dict[str | None, float] = {}  # when each address has its burst back
        self._lock = threading.Lock()

    def admit(self, address: str | None) -> None:
        with self._lock:
            now = monotonic()
            self._rested_at = {known: at for known, at in self._rested_at.items() if at > now}
            rested_at = self._rested_at.get(address, now)
            if rested_at - now > (BURST - 1) * SECONDS_APART:
                raise TooFast("too_many_matches")
            self._rested_at[address] = rested_at + SECONDS_APART
