"""House rules: each game declares its switches and numbers once, as the fields of a dataclass."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, TypeVar

from referee.rules.problems import Impossible


def number(default: int, least: int, most: int) -> Any:
    return field(default=default, metadata={"range": range(least, most + 1)})


def local(default: bool) -> Any:
    """A switch of another tradition. No answer is said to depend on it until it is switched."""
    return field(default=default, metadata={"local": True})


@dataclass(frozen=True)
class HouseRules:
    def settings(self) -> dict[str, int]:
        """Switches and numbers alike."""
        return dict(vars(self))

    def switches(self) -> dict[str, bool]:
        return {name: on for name, on in vars(self).items() if isinstance(on, bool)}

    def ranges(self) -> dict[str, range]:
        return {
            rule.name: rule.metadata["range"] for rule in fields(self) if "range" in rule.metadata
        }

    def changes(self) -> dict[str, int]:
        """What differs from the published rules."""
        return {
            rule.name: value
            for rule in fields(self)
            if (value := getattr(self, rule.name)) != rule.default
        }


Rules = TypeVar("Rules", bound=HouseRules)


def depends_on(rules: Rules, outcome: Callable[[Rules], object]) -> tuple[str, ...]:
    """The switches that, switched alone, change the outcome or make the input impossible."""
    standing = outcome(rules)

    def changes(switched: Rules) -> bool:
        try:
            return outcome(switched) != standing
        except Impossible:
            return True

    return tuple(name for name, switched in _each_switched(rules).items() if changes(switched))


@lru_cache(maxsize=64)
def _each_switched(rules: HouseRules) -> dict[str, Any]:
    foreign = {rule.name for rule in fields(rules) if "local" in rule.metadata}
    unasked = foreign - rules.changes().keys()
    return {
        name: replace(rules, **{name: not on})
        for name, on in rules.switches().items()
        if name not in unasked
    }
