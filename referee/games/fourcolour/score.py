"""Scoring a hand from its cards, from its meld points, or as drawn."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, TypedDict

from referee.forms import fields
from referee.forms.adjustments import AmountsForm
from referee.forms.fields import FormData, Parsed
from referee.forms.question import Answer
from referee.forms.scoring import ScoreQuestion
from referee.games.fourcolour.questions import Seated, one_face
from referee.match import limits
from referee.match.seats import by_player
from referee.match.tally import Round, Tally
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
    """`held` is what was entered as in hand. The points add up to the hand's."""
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
        if meld.takes_winning and hand.winning and len(held) == len(hand.held):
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

    @property
    def paying_rules(self) -> Rules:
        rules: Rules = self.rules
        return rules.for_players(len(self.playing))

    def answer(self) -> Answer:
        return self.waits()

    def waits(self) -> Answer:
        hand = Hand(self.table, self.hand.data)
        waits = score.waits(hand, self.rules)
        layout = score.lay_out(hand, self.rules)
        short = {points: self._if_short(points) for points in waits.values()}
        worth = listed(f"{name(face)} ({points}{short[points]})" for face, points in waits.items())
        return Answer(
            {"waits": waits, "melds": _melds_of(layout), "leftover": layout.leftover},
            _("One card from closing") if waits else _("No one card closes this hand"),
            [_("It closes with: %(cards)s.", cards=worth)] if waits else [],
            rule="closing",
            detail={"waits": waits, "short": short},
        )

    def _if_short(self, points: int) -> str:
        rules = self.paying_rules
        if points >= rules.minimum:
            return ""
        saved = score.each_pays(points, COPIES - 1, rules) >= 0
        return _(", ") + (_("short without a bonus") if saved else _("a short close"))


class HandScore(ScoreQuestion, AmountsForm, WaitsQuestion):
    ways_to_score: ClassVar = {
        "counts": N_("By meld points"),
        "cards": N_("By cards"),
        "payments": N_("Payments"),
        "draw": N_("Drawn"),
    }
    rare_ways = ("draw",)

    closer = Parsed(fields.number(0, limits.PEOPLE - 1))
    winning = Parsed(one_face, way="cards")
    bonus = Parsed(one_face, way="cards")
    no_bonus = Parsed(fields.switch, way="cards")
    dealt = Parsed(fields.switch, way="cards")  # any "winning" card was dealt like the rest
    meld_points = Parsed(fields.number(0, limits.POINTS), way="counts")
    has_four = Parsed(fields.switch, way="counts")
    bonus_points = Parsed(fields.number(0, COPIES - 1), way="counts")
    # A page sends this with its Save: what is left blank is then asked for, and has no default.
    no_defaults = Parsed(fields.switch)

    @classmethod
    def reopened(cls, round: Round, tally: Tally) -> FormData:
        """A round that was scored by the defaults shows them as its answers."""
        values = super().reopened(round, tally)
        if "no_defaults" in values:
            return values
        if values["way"] == "counts":
            values.setdefault("bonus_points", "0")
            values.setdefault("has_four", "false")
        if values["way"] == "cards" and "winning" not in values:
            values["dealt"] = "true"
        turned = "bonus" in values or not cls(values, tally).rules.bonus_card
        if values["way"] == "cards" and not turned:
            values["no_bonus"] = "true"
        return values

    @property
    def asks(self) -> bool:
        return self.on_page or bool(self.no_defaults.data)

    @property
    def entered(self) -> Hand:
        bonus = None if self.no_bonus.data else self.bonus.data
        if self.dealt.data and self.winning.data and not self.table:
            return Hand((), (*self.hand.data, self.winning.data), None, bonus)
        return Hand(self.table, self.hand.data, self.winning.data, bonus)

    @property
    def may_be_dealt(self) -> bool:
        """Only the dealer closes on the cards dealt. Outside a match, that may be anyone."""
        return not self.table and self.dealer in (None, self.closer.data)

    @cached_property
    def closed_as(self) -> Hand | None:
        """The hand to score. None while that depends on a winning card that nobody has named."""
        hand = self.entered
        told = hand.winning or (self.dealt.data and not hand.table)
        if told or not self.asks or len(hand.cards) != CLOSED_HAND:
            return hand
        score.require_possible(hand)

        def worth(hand: Hand) -> tuple[int, bool] | None:
            laid = score.lay_out(hand, self.rules)
            return (laid.points, laid.has_four and self.rules.four_doubles) if laid.closed else None

        # The winning card's meld may have been entered as on the table.
        ways = score.closings(hand) + ([hand] if hand.table or self.may_be_dealt else [])
        outcomes = set(map(worth, ways))
        if len(outcomes) > 1:
            return None
        return hand if worth(hand) in outcomes else ways[0]

    @property
    def grouping(self) -> Grouping | None:
        """For any number of cards, as long as the deck has them and the table holds melds."""
        try:
            return grouped(self.closed_as or self.entered, self.hand.data, self.rules)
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
        if not (hand.winning or self.asks) and hand.table:
            raise Unreadable("missing", "winning")
        if self.dealt.data or not (hand.winning or self.asks):
            self._require_the_dealer()
        if self.closed_as is None:
            why = _("Tap it. Its meld counts as on the table, which changes this hand’s score.")
            return _asking("winning", _("Which card closed the hand?"), why)
        return self._laid_out(self.closed_as)

    def _require_the_dealer(self) -> None:
        dealer = self.dealer
        if dealer is None or self.closer.data in (None, dealer):
            return
        if self.round and self.tally:  # correcting an earlier hand may have moved the deal
            saved = self.reopened(self.round, self.tally)
            if (saved.get("dealt"), saved.get("closer")) == ("true", self.closer.text):
                return
        raise Impossible("not_the_dealer", "closer", text=self.names[dealer])

    def _needs_the_bonus(self, points: int, most: int) -> bool:
        pays = {score.each_pays(points, bonus, self.paying_rules) for bonus in (0, most)}
        return self.asks and len(pays) > 1

    def _counted(self) -> Answer:
        if self.on_page and self.tally and not (self.closer.text or self.meld_points.text):
            raise Unreadable("missing", "closer")  # which stands first on the page
        points, bonus = self.meld_points.needed, self.bonus_points.data or 0
        four = bool(self.has_four.data)
        require_between(points, "meld_points", self.meld_totals[0], self.meld_totals[-1])
        if points not in score.possible_points(self.rules):
            raise Impossible("no_such_hand", "meld_points", given=points)
        doubles = self.rules.four_doubles
        may_double = doubles and points in score.possible_points(self.rules, with_a_four=True)
        if four and doubles and not may_double:
            raise Impossible("no_such_four", "meld_points", given=points)
        so_far = _("Closed with %(points)s", points=points)
        if self.bonus_points.data is None and self._needs_the_bonus(points, COPIES - 1):
            return _asking("bonus_points", so_far, _("How many bonus points?"))
        wins = score.each_pays(points, bonus, self.paying_rules) > 0
        if self.asks and self.has_four.data is None and may_double and wins:
            return _asking("has_four", so_far, _("Does it have four identical cards?"))
        answer = self._closed(points, bonus, four)
        answer.depends_on = depends_on(
            self.paying_rules, lambda r: score.each_pays(points, bonus, r, four)
        )
        return answer

    def _laid_out(self, hand: Hand) -> Answer:
        layout, bonus = score.lay_out(hand, self.rules), hand.bonus_points

        def outcome(rules: Rules) -> int | None:
            try:
                laid = score.lay_out(hand, rules)
            except Impossible:  # a meld on the table is none, so the hand is not closed
                return None
            each = score.each_pays(laid.points, bonus, rules, laid.has_four)
            return each if laid.closed else None

        if layout.closed and not (hand.bonus or self.no_bonus.data):
            # A card held four times cannot be turned.
            most = max(count % COPIES for count in Counter(hand.cards).values())
            if self._needs_the_bonus(layout.points, most):
                so_far = _("Closed with %(points)s", points=layout.points)
                return _asking("bonus", so_far, _("Now tap the bonus card."))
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


def _asking(field: str, headline: str, line: str) -> Answer:
    """It has no score, so it cannot be saved."""
    return Answer({"asks": field}, headline, [line])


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
        more and _(margin, more=more, minimum=rules.minimum),
        apart and _("%(points)s bonus", points=apart),
    ]
    added = " + ".join(str(part) for part in parts if part) or "0"
    facts = {"sum": _("%(sum)s, doubled for a four", sum=added) if doubled else added}
    if each < 0:
        return _("%(sum)s: %(name)s pays each opponent %(each)s.", name=closer, each=-each, **facts)
    return _("%(sum)s: each opponent pays %(name)s %(each)s.", name=closer, each=each, **facts)
