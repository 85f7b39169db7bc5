"""Changing a match's names, its end or its stake."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from referee.evening.changes import with_names
from referee.evening.evening import Evening
from referee.forms import fields
from referee.forms.amounts import read_stake
from referee.forms.fields import FormData, Parsed
from referee.forms.terms import TermsForm, read_name
from referee.match import limits
from referee.match.entries import Settings
from referee.match.tally import Conflict, Tally
from referee.match.terms import (
    Terms,
    require_names,
    require_player_count,
    require_terms,
    same_person,
)
from referee.match.values import now
from referee.rules.problems import Impossible
from referee.wording.language import _
from referee.wording.problems import sentence


class Doubt(NamedTuple):
    field: str
    text: str
    answers: dict[str, str]


def change_of(
    entry_id: str,
    tally: Tally,
    evening: Evening,
    terms: Terms,
    names: Sequence[str] | None = None,
    same: Mapping[int, bool] | None = None,
) -> Settings:
    require_player_count(len(names or terms.people), (len(terms.people),))
    require_names(names or (), repeats=True)
    require_terms(tally.game, terms, seated=len(terms.people))
    tally.require_first_dealer(terms)
    moved_by = terms.dealer - tally.terms.dealer if tally.moves else 0
    followed_dealer = (tally.dealer + moved_by) % len(terms.people) if moved_by else None
    entry = Settings(entry_id, now(), terms, followed_dealer)
    return with_names(entry, evening, tally.setup.id, names, same or {}) if names else entry


def with_stake(entry: Settings, evening: Evening, stake: Decimal, *match_ids: str) -> Settings:
    before = {id: evening.stake_set(id) for id in match_ids if evening.stake_set(id) != stake}
    return replace(entry, stakes=dict.fromkeys(before, stake), stakes_before=before)


class SettingsForm(TermsForm):
    """As a program sends it."""

    def entry(self, entry_id: str, tally: Tally, evening: Evening) -> Settings:
        self.require_readable()
        entry = change_of(entry_id, tally, evening, self.over(tally.terms), self.players.data)
        stake = self.stake.data
        return with_stake(entry, evening, stake, tally.setup.id) if stake else entry


class SettingsPage(SettingsForm):
    """Only what was changed on it counts, so that it puts back nothing of another phone's."""

    seen = Parsed(fields.number(0, limits.ENTRIES))  # the version that it showed
    seen_players = Parsed(read_name, each=True)
    seen_stake = Parsed(read_stake)
    swap = Parsed(fields.switch)

    def __init__(self, values: FormData) -> None:
        super().__init__(values)
        self.values, self.doubts = values, list[Doubt]()

    def entry(self, entry_id: str, tally: Tally, evening: Evening) -> Settings:
        self.require_readable()
        self.require_one_ending()
        if self.date.data != tally.terms.date:
            self.require_past_date()
        shown = Tally(tally.game, tally.setup, tally.entries[: self.seen.data], tally.names)
        sent, edited = self.over(shown.terms), dict[str, Any]()
        for group in (("target", "hands"), ("dealer",), ("title",), ("date",)):
            if any(getattr(sent, name) != getattr(shown.terms, name) for name in group):
                edited |= {name: getattr(sent, name) for name in group}
        names = self._names(shown, tally)
        same = {seat: self._is_the_same(seat, names, tally, evening) for seat in range(len(names))}
        terms, answered = (
            replace(tally.terms, **edited),
            {s: a for s, a in same.items() if a is not None},
        )
        entry = change_of(entry_id, tally, evening, terms, names, answered)
        if (stake := self.stake.data) and stake != self.seen_stake.data:
            own = next(match for match in evening.matches if match.id == tally.setup.id)
            if stake != evening.stake(own.id) and evening.paid_for(own):
                text = sentence(Conflict("paid_for"))
                self._ask(f"stake:{stake}", text, {"yes": _("Change it anyway")})
            entry = with_stake(entry, evening, stake, own.id)
        if self.unanswered:
            raise Impossible("unanswered")
        return entry

    @property
    def unanswered(self) -> Doubt | None:
        return next((d for d in self.doubts if self.values.get(d.field) not in d.answers), None)

    def _names(self, shown: Tally, tally: Tally) -> list[str]:
        names, seen = list(tally.players), self.seen_players.data or shown.players
        sides = {same_person(name): at % tally.sides for at, name in enumerate(names)}
        typed = self.players.data or seen
        require_player_count(len(typed), (len(shown.players),))
        require_names(typed, repeats=True)
        for at, (id, old, new) in enumerate(zip(shown.terms.people, seen, typed, strict=False)):
            if new == old or tally.players[at : at + 1] == (new,):
                continue
            if id not in tally.terms.people:
                raise Impossible("no_longer_playing", "players", text=old)
            names[tally.terms.people.index(id)] = new
        keys = list(map(same_person, names))
        for at, key in enumerate(keys):
            moves = sides.get(key) not in (None, at % tally.sides) and keys.count(key) == 1
            if moves and tally.entries and not self.swap.data:
                raise Impossible("swaps_scores", "players", text=names[at])
        return names

    def _is_the_same(
        self, seat: int, names: list[str], tally: Tally, evening: Evening
    ) -> bool | None:
        """Asked only where the answer moves points or payments."""
        old, person = tally.players[seat], evening.who[tally.terms.people[seat]]
        if same_person(old) in map(same_person, names):  # as it was, or moved to another seat
            return None
        if alike := evening.lookalike(typed := names[seat], besides=[person]):
            answers = {
                "same": _("Yes, it is %(name)s", name=alike),
                "other": _("No, somebody else"),
            }
            text = _("Is %(typed)s the same person as %(known)s?", typed=typed, known=alike)
            if self._ask(f"alike:{typed}", text, answers) == "same":
                names[seat] = alike
        new = names[seat]
        if not (
            evening.plays_elsewhere(person, tally.setup.id)
            or evening.has_paid_or_been_paid(person)
            or evening.named(new)
        ):
            return None
        answers = {
            "same": _("Yes: %(new)s, all evening", new=new),
            "other": _("No: %(new)s played this match in place of %(old)s", new=new, old=old),
        }
        text = _("Is %(typed)s the same person as %(known)s?", typed=new, known=old)
        return self._ask(f"same:{old}:{new}", text, answers) == "same"

    def _ask(self, field: str, text: str, answers: dict[str, str]) -> str | None:
        """The field is named for the question, so that no answer is carried over to another."""
        self.doubts.append(Doubt(field, text, answers))
        return self.values.get(field)
