"""The one place that knows an older file."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from referee.evening.evening import Evening, Person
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
    theirs = {version.tally.setup.id for version in saved.versions}
    playing = {id for match in ours.matches if match.id not in theirs for id in match.people}
    facts = [
        Person(fact.id, fact.name)
        if isinstance(fact, Person) and fact.changed == format4.GUESSED and fact.id in playing
        else fact
        for fact in saved.facts
    ]
    added = (v.tally for v in saved.versions if all(v.tally.setup.id != m.id for m in ours.matches))
    for id in {id for tally in added for id in tally.terms.people} & ours.people.keys():
        if (person := ours.people[id]).changed == format4.GUESSED:  # from a file that came earlier
            facts.append(Person(id, person.name, person.changed + 1, merged_into=id))
    return replace(saved, facts=facts)


@contextmanager
def _as_a_problem(field: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise Unreadable("missing_field", str(error.args[0])) from error
    except (TypeError, ValueError, AttributeError) as error:
        raise Unreadable("wrong_type", field, text="…") from error
