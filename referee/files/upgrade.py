"""The one place that knows an older file."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from referee.evening.evening import Evening, Merge
from referee.files.merge import Saved
from referee.match.documents import Document
from referee.rules.problems import Impossible, Problem, Unreadable
from referee.store import format4


class Upgrade:
    """Takes a file's matches one by one. What comes out has still to be checked."""

    def __init__(self) -> None:
        self._evenings: dict[str, list[format4.Match]] = defaultdict(list)

    def match(self, file: Document) -> Document:
        """It is whole only after `evenings`, since a change of name concerns them all."""
        if file["version"] >= 4:
            return file
        with _as_a_problem("match"):
            match = format4.Match(file["match"])
        for number, entry in enumerate(file["entries"], 1):
            try:
                with _as_a_problem("entries"):
                    match.add(entry)
            except Problem as cause:
                raise Impossible("bad_entry", "entries", given=number, because=cause) from cause
        self._evenings[match.evening].append(match)
        people = [{"id": id, "name": name} for id, name in match.names.items()]
        own = {"id": match.evening, "people": people}
        return file | {"match": match.setup, "entries": match.entries, "evening": own}

    def evenings(self) -> Iterator[Document]:
        for matches in self._evenings.values():
            longest = {match.id: match for match in sorted(matches, key=lambda m: len(m.entries))}
            others = [
                match
                for match in matches
                if match.entries != longest[match.id].entries[: len(match.entries)]
            ]
            with _as_a_problem("entries"):
                evening = format4.evening(list(longest.values()), others)
            yield evening


def without_wrong_guesses(saved: Saved, ours: Evening) -> Saved:
    """A name that has gone from an old file's matches is still somebody if it plays in another."""
    theirs = {version.tally.setup.id: version.tally.terms.people for version in saved.versions}
    own = {match.id: match.people for match in ours.matches}
    wrong = []
    for facts, matches in ((saved.facts, own.keys() - theirs), (ours.facts, theirs.keys() - own)):
        playing = {id for match in matches for id in (own | theirs)[match]}
        guessed = (f for f in facts if isinstance(f, Merge) and f.changed == format4.GUESSED)
        wrong += [Merge(each.id, None, each.changed + 1) for each in guessed if each.id in playing]
    return replace(saved, facts=[*saved.facts, *wrong])


@contextmanager
def _as_a_problem(field: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise Unreadable("missing_field", str(error.args[0])) from error
    except (TypeError, ValueError, AttributeError) as error:
        raise Unreadable("wrong_type", field, text="…") from error
