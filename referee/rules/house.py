"""House rules: each game declares its switches once, as the fields of a frozen dataclass."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from referee.rules.problems import Impossible


@dataclass(frozen=True)
class HouseRules:
    def switches(self) -> dict[str, bool]:
        return dict(vars(self))


Rules = TypeVar("Rules", bound=HouseRules)


def depends_on(rules: Rules, outcome: Callable[[Rules], object]) -> tuple[str, ...]:
    """The rules that, switched alone, change the outcome or make the input impossible."""
    standing = outcome(rules)

    def changes(switched: Rules) -> bool:
        try:
            return outcome(switched) != standing
        except Impossible:
            return True

    return tuple(name for name in rules.switches() if changes(_switched(rules, name)))


@cache
def _switched(rules: HouseRules, name: str) -> Any:
    return replace(rules, **{name: not getattr(rules, name)})
