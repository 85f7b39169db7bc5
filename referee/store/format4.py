"""A match of formats 1 to 3 as format 4 has it, for a migration and for files. Never edit this."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

Document = dict[str, Any]

# As they stood for a match that was begun before they could be chosen.
LATER_RULES: dict[str, Document] = {
    "fourcolour": {
        "discard_generals": True,
        "bonus_card": True,
        "four_generals_as_others": False,
        "triples_locked": False,
        "four_doubles": False,
        "minimum": 10,
        "closing_points": 1,
        "command_points": 2,
        "field_points": 1,
        "three_soldiers_points": 3,
        "four_soldiers_points": 5,
        "less_with_five": 0,
        "short_close_pays": 0,
    },
    "scopa": {"ace_sweep_is_scopa": False},
}


def match_id(old: Document) -> str:
    begun = json.dumps([old["game"], old["players"], old["started"]])
    return old.get("id") or sha256(begun.encode()).hexdigest()[:24]


def setup(old: Document) -> Document:
    rules = LATER_RULES.get(old["game"], {}) | old["rules"]
    new = {"target": None, "hands": None} | old | {"id": match_id(old), "rules": rules}
    new.pop("final", None)
    return new


def entries(log: list[Document]) -> Iterator[Document]:
    for old in log:
        new, inputs = dict(old), dict(old.get("inputs", {}))
        if old["type"] in ("adjust", "remove", "settings"):
            new.pop("inputs", None)
        if old["type"] == "adjust":
            new |= inputs
        elif old["type"] == "remove" and inputs.get("later") == "true":
            new["remove_from"] = old["round"]
        elif old["type"] == "mark" and inputs.pop("clear", None):
            new |= {"type": "throw_in", "inputs": inputs}
        elif old["type"] == "settings":
            new = {"target": None, "hands": None} | new
            if "move" in inputs:
                new["followed_dealer"] = int(inputs["dealer"])
            if new.pop("final", False):
                new["type"] = "cut_short"
        yield new
