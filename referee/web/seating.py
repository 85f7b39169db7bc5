"""What the screens with a table of people share. Their whole state is in the form's fields."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for

from referee.evening.evening import Evening
from referee.forms import fields
from referee.forms.fields import FormData
from referee.forms.line_up import LineUp
from referee.forms.terms import NewMatch, TermsForm
from referee.games import GAMES
from referee.games.view import GameView
from referee.rules.house import HouseRules
from referee.rules.problems import Impossible, Problem
from referee.store.rows import StoredEvening
from referee.web import session
from referee.web.screens import Refusal, leave, render
from referee.wording.language import _

EVENINGS_THAT_SUGGEST_NAMES = 5
ANSWERS = ("evening:", "other:")  # taps that the form must remember
MEANT = "meant:"  # and a person's id
TOTAL, START = "total:", "start:"  # and a person's name


def recent_evenings() -> list[StoredEvening]:
    latest = session.evenings(session.visits().latest(EVENINGS_THAT_SUGGEST_NAMES))
    return [evening for evening in latest if evening.matches]


def sent() -> FormData:
    return FormData(request.form if request.method == "POST" else request.args)


def fields_with(prefix: str | tuple[str, ...], values: FormData) -> list[str]:
    return [key for key in values if key.startswith(prefix)]


class TableForm:
    """One request's form, with its tap applied."""

    def __init__(
        self,
        values: FormData,
        evenings: Sequence[Evening],
        usual: LineUp,
        order: Sequence[str] = (),
    ) -> None:
        _follow_corrected_names(values, evenings)
        self.values, self.tap = values, values.get("tap", "")
        self.known = [each.names[id] for each in evenings for id in each.present]
        self.evenings, self.order = evenings, order
        self.doubt: tuple[str, str] | None = None  # a new name, and one that it looks like
        self.answers = [*values.poplist("answers"), *[self.tap] * self.tap.startswith(ANSWERS)]
        self.line_up = LineUp.read(values) if values.keys() & {"players", "seats"} else usual
        self.refusal: Refusal | None = None
        try:
            self.line_up = self.line_up.tapped(self.tap, order)
            if self.tap == "add" or (request.method == "POST" and not self.tap):
                self.line_up = self.line_up.joined(values.get("name", ""), self.known, order)
                values.poplist("name")
        except Problem as problem:
            self.refuse(problem)

    @property
    def confirmed(self) -> bool:
        return request.method == "POST" and not self.tap and not self.refusal

    def compare_names(self, tonight: Evening | None) -> None:
        """Asks about the first name that looks like one of tonight's or, if new, a recent one."""
        own = [tonight] if tonight else []
        for name in self.line_up.names:
            known = any(evening.named(name) for evening in (*own, *self.evenings))
            among = own if known else (*own, *self.evenings)
            alike = next(filter(None, (evening.lookalike(name) for evening in among)), None)
            if not alike or f"other:{name}" in self.answers:
                continue
            if self.tap == f"same:{name}":
                self.line_up = self.line_up.corrected(name, alike, self.order)
            elif not self.doubt:
                self.doubt = name, alike
        if self.doubt and self.confirmed:
            self.refuse(Impossible("unanswered"))

    def refuse(self, problem: Problem) -> None:
        self.refusal = Refusal.of(problem)

    def follow_game(self, endpoint: str) -> None:
        """The people move on to the game that was tapped. The rules and the ending do not."""
        if (game := self.tap.removeprefix("game:")) in GAMES:
            totals = fields_with(TOTAL, self.values) if "over" in self.values else []  # in sight
            kept = {n: self.values.getlist(n) for n in ("after", "date", "name", "over", *totals)}
            query = {
                **kept,
                "answers": self.answers,
                **self.line_up.fields,
                "players": self.line_up.names or "",
            }
            leave(_with_query(url_for(endpoint, game=game), query))

    def rules(self, view: GameView) -> HouseRules:
        """For drawing. One that cannot be read is refused only when the form is confirmed."""
        with suppress(Problem):
            return replace(view.game.house, **fields.read_rules(self.values, view.game.house))
        return view.game.house

    def new_match(self, view: GameView, nameless: Sequence[str] = ()) -> NewMatch:
        """`nameless` play if nobody has been seated."""
        values = self.values.copy()
        values.setlist("players", self.line_up.names or nameless)
        values["dealer"] = self.line_up.fields.get("dealer", ["0"])[0]
        if not view.game.under(self.rules(view)).zero_sum:
            values.poplist("stake")  # which is out of sight
        form = TermsForm(values)
        form.require_one_ending()
        form.require_past_date()
        try:
            rules = fields.read_rules(values, view.game.house)
        except Problem as problem:
            problem.facts["label"] = _(view.house[str(problem.field)])
            raise
        return form.new_match(view.game, rules)

    def draw(self, template: str, **context: Any) -> tuple[str, int]:
        if request.method == "POST" and self.tap and not self.refusal:  # so that a reload works
            used = ("csrf_token", "id", "tap", "dealer", "chosen", "joins")
            kept = {name: texts for name, texts in self.values.lists() if name not in used}
            kept |= self.line_up.fields | {"answers": self.answers}
            leave(_with_query(request.script_root + request.path, kept))
        bench = self.line_up.bench(self.known)
        evening = context.get("tonight") or next(iter(self.evenings), None)
        context |= {"doubt": self.doubt, "answers": self.answers, "meant": _meant(evening)}
        return render(
            template, self.refusal, values=self.values, line_up=self.line_up, bench=bench, **context
        )


def _meant(evening: Evening | None) -> dict[str, str]:
    """Whom each of its names means, as the form is drawn."""
    if not evening:
        return {}
    return {"names_of": evening.id} | {MEANT + id: evening.names[id] for id in evening.present}


def _follow_corrected_names(values: FormData, evenings: Sequence[Evening]) -> None:
    """Or a name that another phone has corrected meanwhile would seat a newcomer."""
    drawn = {key: values.pop(key) for key in fields_with(MEANT, values)}
    evening_id = values.pop("names_of", None)
    names = next((evening.names for evening in evenings if evening.id == evening_id), {})
    now = {was: names.get(key.removeprefix(MEANT), was) for key, was in drawn.items()}
    if "players" in values:
        values.setlist("players", [now.get(name, name) for name in values.getlist("players")])
    numbers = {key: values.pop(key) for key in fields_with((TOTAL, START), values)}
    for key, number in numbers.items():
        kind, _colon, name = key.partition(":")
        values[f"{kind}:{now.get(name, name)}"] = number
    action, _colon, name = values.get("tap", "").partition(":")
    if action in ("person", "leave", "deal") and name in now:
        values["tap"] = f"{action}:{now[name]}"


def _with_query(path: str, query: dict[str, Any]) -> str:
    return f"{path}{'&' if '?' in path else '?'}{urlencode(query, doseq=True)}"
