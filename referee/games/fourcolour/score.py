"""Scoring a hand from its cards, from its meld points, or as drawn."""

import re
from collections import Counter
from itertools import pairwise
from typing import ClassVar, TypedDict

from referee.forms import fields
from referee.forms.adjustments import AmountsForm
from referee.forms.fields import Parsed
from referee.forms.question import Answer
from referee.forms.scoring import ScoreQuestion
from referee.games.fourcolour.questions import Seated, one_face
from referee.match import limits
from referee.match.seats import by_player
from referee.rules.fourcolour import Rules, score
from referee.rules.fourcolour.faces import COPIES, Faces, in_order
from referee.rules.fourcolour.melds import melds
from referee.rules.fourcolour.score import CLOSED_HAND, Hand, Layout
from referee.rules.game import Score
from referee.rules.house import depends_on
from referee.rules.problems import Impossible, Problem, Unreadable, require_between
from referee.rules.words import COMMAS, STOPS
from referee.wording.cards import listed, name, names, signed
from referee.wording.language import N_, _
from referee.wording.names import brief
from referee.wording.reading import read_faces

LIKELY_TOTALS, LIKELY_SHORTFALL = 13, 3  # two rows of seven, with the key for the rest


class Group(TypedDict):
    cards: Faces
    points: int
    winning: bool  # the winning card completes it


class Grouping(TypedDict):
    """A hand's best split, by where its cards were entered, so that a page draws each once."""

    meld: list[Group]
    hand: list[Group]
    leftover: Faces


def grouped(hand: Hand, held: Faces, rules: Rules) -> Grouping:
    """`held` lacks the winning card, even where it was dealt. The points add up to the hand's."""
    score.require_possible(hand, len(hand.cards))
    layout = score.lay_out(hand, rules)
    # Each meld shows what it adds, since a fourth lone General lifts the other three.
    running = [
        score.lay_out(Hand(hand.table[:count], ()), rules).points
        for count in range(len(hand.table) + 1)
    ]
    table = [
        Group(cards=cards, points=after - before, winning=False)
        for cards, (before, after) in zip(hand.table, pairwise(running), strict=True)
    ]
    in_hand = [meld for meld in layout.melds if not meld.on_table]
    last = layout.points - running[-1] - sum(meld.points for meld in in_hand)
    taker = [meld._replace(points=last) for meld in layout.melds if meld.takes_winning]
    rest, groups = Counter(held), []
    for meld in in_hand + taker:
        wanted = Counter(meld.cards)
        if meld.takes_winning and hand.winning:
            wanted[hand.winning] -= 1
        cards = in_order((wanted & rest).elements())
        rest.subtract(cards)
        groups.append(Group(cards=cards, points=meld.points, winning=len(cards) < len(meld.cards)))
    return Grouping(meld=table, hand=groups, leftover=in_order(rest.elements()))


def read_melds(text: str) -> tuple[Faces, ...]:
    """A slash always parts melds. Stops, and then commas, part only what is not one meld."""

    def parted(text: str, marks: tuple[str, ...]) -> list[Faces]:
        cards = read_faces(text)
        generals = all(card.piece == "K" for card in cards)
        if not marks or in_order(cards) in melds(Rules()) or (generals and len(set(cards)) == 1):
            return [cards]
        parts = [meld for part in re.split(marks[0], text) for meld in parted(part, marks[1:])]
        # Cards listed one by one were meant as one meld, even if they make none.
        return parts if generals or any(len(part) > 1 for part in parts) else [cards]

    groups = re.split("[/／]", text)
    return tuple(meld for group in groups for meld in parted(group, (STOPS, COMMAS)) if meld)


class WaitsQuestion(Seated):
    meld = Parsed(read_melds, blank=(), each=True, way="cards")
    hand = Parsed(read_faces, blank=(), way="cards")

    @property
    def table(self) -> tuple[Faces, ...]:
        return sum(self.meld.data, ())

    def answer(self) -> Answer:
        return self.waits()

    def waits(self) -> Answer:
        hand = Hand(self.table, self.hand.data)
        waits = score.waits(hand, self.rules)
        layout = score.lay_out(hand, self.rules)
        worth = listed(f"{name(face)} ({points})" for face, points in waits.items())
        return Answer(
            {"waits": waits, "melds": _melds_of(layout), "leftover": layout.leftover},
            _("One card from closing") if waits else _("No one card closes this hand"),
            [_("It closes with: %(cards)s.", cards=worth)] if waits else [],
            rule="closing",
            detail={"waits": waits},
        )


class HandScore(ScoreQuestion, AmountsForm, WaitsQuestion):
    ways_to_score: ClassVar = {
        "counts": N_("By points"),
        "cards": N_("By cards"),
        "payments": N_("Payments"),
        "draw": N_("Drawn"),
    }
    rare_ways = ("draw",)

    closer = Parsed(fields.number(0, limits.PEOPLE - 1))
    winning = Parsed(one_face, way="cards")
    bonus = Parsed(one_face, way="cards")
    dealt = Parsed(fields.switch, way="cards")  # the "winning" card was dealt like the rest
    meld_points = Parsed(fields.number(0, limits.POINTS), way="counts")
    has_four = Parsed(fields.switch, blank=False, way="counts")
    bonus_points = Parsed(fields.number(0, COPIES - 1), blank=0, way="counts")

    @property
    def entered(self) -> Hand:
        if self.dealt.data and self.winning.data and not self.table:
            return Hand((), (*self.hand.data, self.winning.data), None, self.bonus.data)
        return Hand(self.table, self.hand.data, self.winning.data, self.bonus.data)

    @property
    def paying_rules(self) -> Rules:
        rules: Rules = self.rules
        return rules.for_players(len(self.playing))

    @property
    def grouping(self) -> Grouping | None:
        """For any number of cards, as long as the deck has them and the table holds melds."""
        try:
            return grouped(self.entered, self.hand.data, self.rules)
        except Problem:
            return None

    @property
    def ways_to_offer(self) -> dict[str, str]:
        """A drawn hand has a button of its own."""
        return {way: label for way, label in super().ways_to_offer.items() if way != "draw"}

    @property
    def shortcuts(self) -> list[str]:
        """Whatever may lie together on the table, for the keyboard to offer whole."""
        return [" ".join(cards) for cards in sorted(melds(self.rules), key=len)]

    @property
    def meld_totals(self) -> range:
        possible = score.possible_points(self.rules)
        return range(min(possible), max(possible) + 1)

    @property
    def likely_totals(self) -> list[int]:
        totals = sorted(score.possible_points(self.rules))
        too_short = sum(total < self.paying_rules.minimum - LIKELY_SHORTFALL for total in totals)
        return totals[: too_short + LIKELY_TOTALS][-LIKELY_TOTALS:]

    def way_of_the_input(self) -> str:
        if self.hand.typed or self.meld.typed:
            return "cards"
        if self.meld_points.typed:
            return "counts"
        if self.points.typed:
            return "points"
        return "counts" if self.on_page and self.tally else "cards"

    def settle(self) -> Score:
        self.require_readable()
        if self.chosen_way in ("cards", "counts") and self.closer.data is None:
            raise Unreadable("missing", "closer")
        return super().settle()

    def score_by(self, way: str) -> Answer:
        if way == "draw":
            drawn = Score((0,) * self.sides)
            lines = [_("Nobody pays, and the dealer stays.")]
            outcome = _("nobody pays")
            return Answer({"closed": False}, _("A drawn hand"), lines, score=drawn, outcome=outcome)
        if way == "payments":
            return self.from_amounts()
        if way == "counts":
            return self._counted()
        hand = self.entered
        # On a page the cards arrive one by one, and the last table meld may be half typed.
        if self.way.data and len(hand.cards) == CLOSED_HAND - 1 and not hand.winning:
            return self.waits()
        score.table_melds(hand.table[:-1], self.rules)
        score.require_possible(hand)
        if self.dealt.data or not hand.winning:
            self._require_the_dealer()
        return self._laid_out(hand)

    def _require_the_dealer(self) -> None:
        dealer = self.dealer
        if dealer is not None and self.closer.data not in (None, dealer):
            raise Impossible("not_the_dealer", "closer", text=self.names[dealer])

    def _counted(self) -> Answer:
        points, bonus, four = self.meld_points.needed, self.bonus_points.data, self.has_four.data
        require_between(points, "meld_points", self.meld_totals[0], self.meld_totals[-1])
        if points not in score.possible_points(self.rules):
            raise Impossible("no_such_hand", "meld_points", given=points)
        doubled = four and self.rules.four_doubles
        if doubled and points not in score.possible_points(self.rules, with_a_four=True):
            raise Impossible("no_such_four", "meld_points", given=points)
        answer = self._closed(points, bonus, four)
        answer.depends_on = depends_on(
            self.paying_rules, lambda r: score.each_pays(points, bonus, r, four)
        )
        return answer

    def _laid_out(self, hand: Hand) -> Answer:
        layout, bonus = score.lay_out(hand, self.rules), hand.bonus_points

        def outcome(rules: Rules) -> int | None:
            laid = score.lay_out(hand, rules)
            each = score.each_pays(laid.points, bonus, rules, laid.has_four)
            return each if laid.closed else None

        if layout.closed:
            answer = self._closed(layout.points, bonus, layout.has_four)
            answer.data["melds"] = _melds_of(layout)
        else:
            answer = Answer(
                {"closed": False, "leftover": layout.leftover},
                _("Not closed"),
                [_("Left over: %(cards)s.", cards=names(layout.leftover))],
                good=False,
                rule="melds",
            )
        answer.depends_on = depends_on(self.paying_rules, outcome)
        answer.detail = {"layout": layout}
        return answer

    def _closed(self, points: int, bonus: int, has_four: bool) -> Answer:
        each = score.each_pays(points, bonus, self.paying_rules, has_four)
        bonus *= self.rules.bonus_card
        answer = Answer(
            {"closed": True, "points": points, "bonus": bonus, "each_pays": each},
            _headline(points, bonus, each, self.paying_rules),
            good=each >= 0,
            rule="paying",
        )
        closer = _("the closer")
        if self.closer.data is not None:
            player = require_between(self.closer.data, "closer", 0, self.sides - 1)
            closer, seats = self.names[player], self.playing
            if player not in seats:
                raise Impossible("not_seated", "closer", text=closer)
            paid = score.settle(
                points, bonus, seats.index(player), len(seats), self.rules, has_four
            )
            answer.score = by_player(paid, seats, self.sides)
            answer.data["payments"] = answer.score.points
            gain = signed(answer.score.points[player])
            answer.outcome = f"{brief(closer, 12, self.names)} {gain}"
        answer.lines.append(_payment(each, bonus, has_four, closer, self.paying_rules))
        return answer


def _melds_of(layout: Layout) -> list[dict[str, object]]:
    return [
        {"cards": meld.cards, "points": meld.points, "on_table": meld.on_table}
        for meld in layout.melds
    ]


def _headline(points: int, bonus: int, each: int, rules: Rules) -> str:
    if each < 0:
        counted = f"{points} + {bonus}" if bonus and rules.bonus_counts_to_minimum else points
        return _(
            "Closed short, with %(points)s of %(minimum)s", points=counted, minimum=rules.minimum
        )
    if bonus:
        return _("Closed with %(points)s + %(bonus)s bonus", points=points, bonus=bonus)
    return _("Closed with %(points)s", points=points)


def _payment(each: int, bonus: int, has_four: bool, closer: str, rules: Rules) -> str:
    if each < 0 and (rules.short_close_pays or rules.short_close_pays_eleven):
        return _("By house rule, %(name)s pays each opponent %(each)s.", name=closer, each=-each)
    doubled = each > 0 and has_four and rules.four_doubles
    apart = 0 if each < 0 or rules.bonus_counts_to_minimum else bonus
    more = abs(each) // (1 + doubled) - rules.closing_points - apart
    margin = N_("%(more)s above %(minimum)s") if rules.minimum else N_("%(more)s in melds")
    if each < 0:
        margin = N_("%(more)s under %(minimum)s")
    parts = [
        rules.closing_points and _("%(points)s for closing", points=rules.closing_points),
        _(margin, more=more, minimum=rules.minimum),
        apart and _("%(points)s bonus", points=apart),
    ]
    added = " + ".join(str(part) for part in parts if part)
    facts = {"sum": _("%(sum)s, doubled for a four", sum=added) if doubled else added}
    if each < 0:
        return _("%(sum)s: %(name)s pays each opponent %(each)s.", name=closer, each=-each, **facts)
    return _("%(sum)s: each opponent pays %(name)s %(each)s.", name=closer, each=each, **facts)
