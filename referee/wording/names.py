"""People's names, where room is short. A word is never cut."""

from collections.abc import Iterator, Sequence

from referee.match.terms import same_person
from referee.wording.language import spoken

CALLED_BY_THE_LAST_WORDS = ("vi",)


def brief(name: str, room: int, people: Sequence[str]) -> str:
    """Whole words of the name that nobody else among `people` has, as many as fit."""
    if len(name) <= room:
        return name
    if " & " in name and name not in people:  # partners
        return " & ".join(brief(each, max(room // 2, 8), people) for each in name.split(" & "))
    others = [f" {same_person(other)} " for other in people if other != name]
    own = [
        run for run in _runs(name.split()) if not any(f" {same_person(run)} " in o for o in others)
    ]
    return next((run for run in own if len(run) <= room), min(own, key=len, default=name))


def _runs(words: list[str]) -> Iterator[str]:
    """From the end of the name by which people are called, and then from the other."""
    lengths = range(len(words), 0, -1)
    ends = [[words[:length] for length in lengths], [words[-length:] for length in lengths]]
    for runs in reversed(ends) if spoken.get() in CALLED_BY_THE_LAST_WORDS else ends:
        yield from map(" ".join, runs)
