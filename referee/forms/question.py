"""A question is a form that can answer itself. The API and the pages both show its `Answer`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from referee.forms import fields
from referee.forms.fields import Form, FormData, as_text
from referee.match.tally import Tally
from referee.rules.game import Game, Score
from referee.rules.problems import Impossible
from referee.wording.language import _, prose


@dataclass
class Answer:
    data: dict[str, Any]
    headline: str
    lines: list[str] = field(default_factory=list)
    good: bool | None = None
    rule: str | None = None  # an anchor on the game's rules page
    depends_on: Sequence[str] | None = None
    score: Score | None = None
    outcome: str | None = None  # for the Save button, where bare points would say too little
    detail: Any = None  # whatever else the question's own template shows

    @property
    def message(self) -> str:
        return prose([self.headline + _("."), *self.lines])

    def as_json(self) -> dict[str, object]:
        data = self.data | {"message": self.message}
        return data if self.depends_on is None else data | {"depends_on": self.depends_on}


@dataclass(frozen=True)
class RecordButton:
    label: str
    fields: dict[str, str]
    type: str = "mark"  # of the entry
    then: str | None = None  # the endpoint of the page that follows, if not the question


class Question(Form):
    game: Game
    marked: ClassVar[tuple[str, ...]] = ()  # fields that the marks of a match fill in
    on_page = False  # where input arrives tap by tap

    def __init__(self, values: FormData, tally: Tally | None = None) -> None:
        super().__init__(values)
        self.values, self.tally = values, tally
        self.known: dict[str, str] = {}  # the marks, on a page that starts from them
        self.game = tally.game if tally else self.game
        self.rules: Any = tally.rules if tally else self.game.house

    @classmethod
    def example(cls, values: Mapping[str, object]) -> Answer:
        return cls(FormData({name: as_text(data) for name, data in values.items()})).ask()

    def ask(self) -> Answer:
        if switched := fields.read_rules(self.values, self.rules):
            for name, on in switched.items():
                if self.tally and on != getattr(self.rules, name):
                    raise Impossible("rule_is_fixed", name)
            self.rules = replace(self.rules, **switched)
        self.require_readable()
        return self.answer()

    def settle(self) -> Score:
        """The score to record. An answer without one says why there is none."""
        answer = self.ask()
        if answer.score is None:
            raise Impossible("not_scored", why=answer.message)
        return answer.score

    def answer(self) -> Answer:
        raise NotImplementedError

    def still_to_come(self) -> str | None:
        """A prompt, while more taps could put the input right. Until then a page judges nothing."""
        return None

    @property
    def seen(self) -> dict[str, str]:
        return {f"seen_{name}": self.known.get(name, "") for name in self.marked if self.known}

    @property
    def following(self) -> dict[str, list[str]]:
        """The fields that follow the marks, as they now stand."""
        names = (*self.marked, *self.seen) if self.known else ()
        return {name: self.values.getlist(name) for name in names}

    def record_buttons(self) -> list[RecordButton]:
        """For what has been entered here and the match lacks. Asking writes nothing."""
        return []

    def if_not_marked(self, name: str) -> dict[str, str]:
        entered = self.fields[name]
        same = sorted(entered.text.split()) == sorted(self.known.get(name, "").split())
        return {} if same or not entered.data else {name: entered.text}

    def handed_on(self) -> dict[str, str]:
        """What the game's next question should start from."""
        return {}

    @property
    def sides(self) -> int:
        return self.tally.sides if self.tally else 2

    @property
    def playing(self) -> tuple[int, ...]:
        """The sides that this form is about, in playing order."""
        return tuple(range(self.sides))

    @property
    def names(self) -> list[str]:
        if self.tally:
            return self.tally.side_names
        return [_("Side %(letter)s", letter=letter) for letter in "ABCD"[: self.sides]]
