"""What the referee can be asked: what could take, whether a play is legal, and an accuso."""

from functools import cached_property
from itertools import chain, groupby

from referee.forms.fields import Parsed
from referee.forms.question import Answer, RecordButton
from referee.games.guardia import verdicts
from referee.games.guardia.follow import current
from referee.games.guardia.guard import Guarded
from referee.games.guardia.marks import GuardiaMarks
from referee.games.plays import PlayQuestion
from referee.rules.cards import DECK, Card, Cards, require_distinct
from referee.rules.guardia import Rules, accuso, deal, marks
from referee.rules.guardia.play import LOWEST_GUARD, RANKS_UPWARDS, VALUE, Play, largest_capture
from referee.rules.house import depends_on
from referee.rules.problems import Impossible, Unreadable
from referee.wording.cards import FRENCH_RANKS, RANK_NAMES, french, names, rank_name
from referee.wording.language import N_, _, ngettext
from referee.wording.problems import sentence
from referee.wording.reading import read_cards, read_suit

Takes = dict[Card, Cards]

WHOLE_TABLE = {1: N_("the card"), 2: N_("both"), 3: N_("all three"), 4: N_("all four")}
# English and Italian each have ranks that take another article.
ONE_OF = {"Asso": N_("An Asso"), "Ace": N_("An Ace"), "Queen": N_("A Queen")}

OR_HIGHER = N_("%(card)s or higher takes %(what)s")
ACE_ALONE = N_("%(card)s takes %(what)s")
ANY_BRISCOLA = N_("Any briscola takes %(what)s")
BRISCOLA_FROM = N_("A briscola from %(rank)s up takes %(what)s")
BRISCOLA_ACE = N_("The %(rank)s of briscola takes %(what)s")
FROM_RANK = N_("; from %(rank)s up, %(what)s")
WITH_ACE = N_("; with the %(rank)s, %(what)s")


BUTTON_LABELS: dict[tuple[str, ...], str] = {
    ("guard",): N_("Note the guard"),
    ("briscola",): N_("Note the briscola"),
    ("guard", "briscola"): N_("Note the guard and the briscola"),
}


class OptionsQuestion(Guarded):
    """What could take? Asked before a card is played, and of nobody's hand."""

    table = Parsed(read_cards, blank=())
    briscola = Parsed(read_suit)

    def answer(self) -> Answer:
        takes = self.takes()
        data = {"takes": {card: taken for card, taken in takes.items() if taken}}
        lines = _summary(takes, self.table.data, self.briscola.data)
        return Answer(data, _("What can take"), lines, rule="capture")

    def takes(self) -> Takes:
        table = self.table.data
        placed = {*table, *(() if isinstance(self.guard.data, int) else self.guard_cards())}
        require_distinct(table=table)
        if not (table and self.guard_value):
            raise Unreadable("missing", "table")
        return could_take(self.guard_value, table, self.briscola.data, placed, self.rules)


class CheckQuestion(OptionsQuestion, PlayQuestion):
    marked = ("guard", "briscola", "table")

    def answer(self) -> Answer:
        card, suit = self.play.data, self.briscola.data
        if self.on_page and not card and self.table.data:
            self._require_table_in_play()
            return super().answer()
        unguarded = self.guard.data is None and card and card.suit == suit
        gone: Cards = ()
        if not unguarded and not isinstance(self.guard.data, int):
            gone = self.guard_cards()
            require_distinct(guard=gone, play=[self.play.needed])
        guard = self.guard_value or LOWEST_GUARD  # which a briscola never reads
        play = Play(guard, self.table.data, self.play.needed, self.take.data, suit)
        self._require_table_in_play()
        if not self.is_open:
            answer = verdicts.of_play(play, self.rules, None if unguarded else gone)
        elif play.table:
            answer = verdicts.what_it_takes(play, self.rules, gone)
        else:
            raise Unreadable("missing", "table")
        if self.followed and play.card in self.followed.seen:
            # The keyboard answers for all 40, but the match would not record this one.
            answer.lines.insert(0, sentence(Impossible("already_seen", card=play.card)))
            answer.good = None
        return answer

    @cached_property
    def followed(self) -> deal.Deal | None:
        """It knows where its cards have gone."""
        return current(self.tally) if self.tally and self.tally.moves else None

    def _require_table_in_play(self) -> None:
        piles = self.followed.piles if self.followed else ()
        for card in set(chain(*piles)).intersection(self.table.data):
            raise Impossible("already_seen", "table", card=card)

    def takers(self) -> Cards:
        takes = self.takes() if self.guard_value and self.table.data else {}
        return tuple(card for card, taken in takes.items() if taken)

    @property
    def may_lay_the_guard(self) -> bool:
        """For the last hand. A deal that is followed lays the guard cards down by itself."""
        guard = self.guard.data
        apart = isinstance(guard, tuple) and not set(guard) & set(self.table.data)
        return bool(apart and self.guard_value and not self.followed and not self.play.data)

    def handed_on(self) -> dict[str, str]:
        return {"guard": self.guard.text, "briscola": self.briscola.text}

    def record_buttons(self) -> list[RecordButton]:
        new = self.new_guard() | self.if_not_marked("briscola")
        return (
            [RecordButton(_(BUTTON_LABELS[tuple(new)]), new)] if new and not self.followed else []
        )


class AccusoQuestion(Guarded):
    marked = ("guard", "used")

    cards = Parsed(read_cards)
    used = Parsed(read_cards, blank=())
    suit = Parsed(read_suit)
    briscola = Parsed(read_suit)  # as it was before, to hand back to Check a play

    valid = False

    def answer(self) -> Answer:
        used = tuple(dict.fromkeys(self.used.data + self.noted.shown))
        shown = accuso.Accuso(self.guard_cards(), self.cards.needed, used, self.suit.data)
        faults = accuso.faults(shown, self.rules)
        if not faults and self.tally and self.tally.moves:
            now = current(self.tally)
            for card in now.seen.intersection(shown.cards):
                raise Impossible("already_seen", "cards", card=card)
            faults = deal.accuso_faults(now, shown)
        answer = verdicts.of_accuso(shown, faults)
        answer.depends_on = depends_on(self.rules, lambda rules: not accuso.faults(shown, rules))
        if not faults and self.tally:
            answer = self._in_the_match(shown, answer)
        self.valid = bool(answer.good)
        return answer

    @cached_property
    def noted(self) -> marks.Marks:
        return GuardiaMarks.standing(self.tally) if self.tally else marks.Marks((0, 0), (0, 0))

    @property
    def has_another_guard(self) -> bool:
        """The two cards of a guard that was noted by its sum are the same guard."""
        noted = self.noted.guard
        return bool(noted and self.new_guard()) and noted != self.guard_value

    def _in_the_match(self, shown: accuso.Accuso, answer: Answer) -> Answer:
        """An accuso that is right in itself, beside what has been noted of this deal."""
        noted = self.noted
        if self.has_another_guard:
            guard = names(noted.guard) if isinstance(noted.guard, tuple) else noted.guard
            why = _("The cards fit this guard, but the one noted is %(guard)s.", guard=guard)
            return Answer({}, _("The match has another guard"), [why], rule="accuso")
        try:
            marks.require_possible(marks.apply_mark(noted, {"guard": self.guard.text, "accuso": 0}))
        except Impossible as problem:
            if problem.code != "too_many_accusi":
                raise
            why = _("This guard allows no more accusi than those already noted.")
            refused = {"legal": False, "reasons": [problem.code]}
            return Answer(refused, _("Not allowed"), [why], good=False, rule="accuso")
        if len(shown.used) < 2 * sum(noted.accusi):
            answer.lines.append(_("Neither card may have been shown in an earlier accuso."))
        if shown.suit and not noted.guard:
            answer.lines.append(_("Noting it notes the guard too."))
        return answer

    def handed_on(self) -> dict[str, str]:
        """In a match, only an accuso that has been noted changes the briscola."""
        named = self.valid and not self.tally and self.suit.text
        return {"guard": self.guard.text, "briscola": named or self.briscola.text}

    def record_buttons(self) -> list[RecordButton]:
        whole, shown = self.valid and self.suit.data, {"cards": self.cards.text}
        if self.has_another_guard:
            followed = self.tally and self.tally.moves
            return [] if followed else [RecordButton(_("Replace the guard"), self.new_guard())]
        if self.tally and self.tally.moves:
            turn = current(self.tally).turn
            label = _("Note it for %(name)s", name=self.tally.players[turn])
            move = shown | {"suit": self.suit.text}
            return [RecordButton(label, move, "accuso", "deal.follow")] if whole else []
        if not whole:
            return [RecordButton(_("Note the guard"), self.new_guard())] if self.new_guard() else []
        seen = self.values.get("seen_accusi", self.known["accusi"])
        shown |= self.new_guard() | {"briscola": self.suit.text, "seen_accusi": seen}
        return [
            RecordButton(
                _("Note it for %(name)s", name=name),
                shown | {"accuso": str(side)},
                then="match.scoreboard",
            )
            for side, name in enumerate(self.names)
        ]


def could_take(
    guard: int, table: Cards, briscola: str | None, placed: set[Card], rules: Rules
) -> Takes:
    """The largest capture of every card still about, lowest first."""
    about = sorted((card for card in DECK if card not in placed), key=VALUE.__getitem__)
    return {card: largest_capture(Play(guard, table, card, (), briscola), rules) for card in about}


def _summary(takes: Takes, table: Cards, briscola: str | None) -> list[str]:
    taking = [card for card in takes if takes[card]]
    scope = [card for card in taking if Play(LOWEST_GUARD, table, card).matches_lone_card]
    ordinary = _steps({c: takes[c] for c in taking if c.suit != briscola and c not in scope})
    lines = [_("%(card)s makes a scopa.", card=_one_of(scope[0]))] if scope else []
    if ordinary:
        lines.append(_sentence(ordinary, table, OR_HIGHER, ACE_ALONE))
    elif not scope:
        lines.append(_("No ordinary card can take.") if briscola else _("No card can take."))
    if briscole := {card: taken for card, taken in takes.items() if card.suit == briscola}:
        lines.append(_of_briscole(briscole, ordinary, table))
    return lines


def _of_briscole(takes: Takes, ordinary: Takes, table: Cards) -> str:
    steps = _steps({card: taken for card, taken in takes.items() if taken})
    if not steps:
        return _("No briscola can take.")
    if not all(takes.values()):
        return _sentence(steps, table, BRISCOLA_FROM, BRISCOLA_ACE)
    if len(ordinary) == 1 and [*ordinary.values()] == [*steps.values()]:
        return _("So does any briscola.")
    return _sentence(steps, table, ANY_BRISCOLA, ANY_BRISCOLA)


def _steps(takes: Takes) -> Takes:
    """But for a scopa, higher is never worse: so the lowest card to make each capture says all."""
    return {next(cards): taken for taken, cards in groupby(takes, takes.__getitem__)}


def _sentence(steps: Takes, table: Cards, opening: str, opening_with_ace: str) -> str:
    clauses: list[str] = []
    for card, taken in steps.items():
        upwards, highest = (FROM_RANK, WITH_ACE) if clauses else (opening, opening_with_ace)
        facts = {"card": _one_of(card), "rank": rank_name(card.rank), "what": _what(taken, table)}
        clauses.append(_(highest if card.rank == RANKS_UPWARDS[-1] else upwards, **facts))
    return "".join(clauses) + _(".")


def _one_of(card: Card) -> str:
    """To begin a sentence."""
    name = (FRENCH_RANKS if french.get() else RANK_NAMES).get(card.rank, "")
    return _(ONE_OF[name]) if name in ONE_OF else _("A %(rank)s", rank=rank_name(card.rank))


def _what(taken: Cards, table: Cards) -> str:
    if len(taken) < len(table):
        return ngettext("%(num)s card", "%(num)s cards", len(taken))
    return _(WHOLE_TABLE[len(table)]) if len(table) in WHOLE_TABLE else _("the whole table")
