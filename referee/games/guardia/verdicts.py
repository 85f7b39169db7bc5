"""Guardia's verdicts in words."""

from referee.forms.question import Answer
from referee.games.plays import HEADLINES
from referee.rules.cards import Cards
from referee.rules.guardia import Rules
from referee.rules.guardia.accuso import Accuso
from referee.rules.guardia.play import VALUE, Play, Verdict, judge, ranks_that_would_take, total
from referee.rules.guardia.score import ACCUSO
from referee.wording.cards import SUIT_NAMES, either, listed, rank_name, the, the_cards
from referee.wording.language import N_, _

LONGEST_LIST = 2
LONGEST_SUM = 7

FAULTS = {
    "not_higher": N_("This card is not higher than %(cards)s."),
    "below_guard": N_("%(sum)s, under the guard of %(guard)s."),
    "briscola_protected": N_("Only a briscola can take %(cards)s."),
    "briscola_higher": N_("A briscola cannot take a higher one: %(cards)s."),
    "scopa_immune": N_("The card on the table is a briscola, and no scopa can take it."),
    "must_capture": N_("A card that can capture must do so."),
    "wrong_ranks": N_("An accuso needs the ranks of the guard: %(ranks)s."),
    "already_used": N_("Already shown in an accuso: %(cards)s."),
    "no_hidden_cards": N_("This player no longer holds two cards that have not been shown."),
    "suit_not_held": N_("The briscola must be the suit of a shown card, not %(suit)s."),
}
GROUNDS = {
    "scopa": N_("The same rank as the only card on the table: the guard does not matter."),
    "briscola": N_("A briscola takes anything but a higher briscola, whatever the guard."),
    "capture": N_("%(sum)s, which meets the guard of %(guard)s."),
}


def of_play(play: Play, rules: Rules, gone: Cards = ()) -> Answer:
    verdict = judge(play, rules)
    facts = {"guard": play.guard, "sum": _sum(play, play.take)}
    lines = [
        _(FAULTS[code], cards=code != "below_guard" and _briefly(cards), **facts)
        for code, cards in verdict.faults.items()
    ]
    if verdict.kind in GROUNDS:
        lines.append(_(GROUNDS[verdict.kind], **facts))
    return Answer(
        {
            "legal": verdict.legal,
            "kind": verdict.kind,
            "reasons": list(verdict.faults),
            "can_take": verdict.can_take,
            "ways": verdict.ways,
        },
        _(HEADLINES[verdict.kind]),
        lines + _alternatives(play, verdict, rules, gone),
        good=verdict.legal,
        rule=verdict.kind or next(iter(verdict.faults)),
        depends_on=verdict.depends_on,
    )


def of_accuso(accuso: Accuso, faults: dict[str, Cards]) -> Answer:
    suit = SUIT_NAMES.get(accuso.suit or "")
    ranks = listed(rank_name(card.rank) for card in accuso.guard)
    lines = [
        _(FAULTS[code], cards=the_cards(cards), ranks=ranks, suit=suit)
        for code, cards in faults.items()
    ]
    if not faults:
        lines.append(_("The same ranks as the guard: %(points)s points.", points=ACCUSO))
        lines.append(
            _("The briscola is now %(suit)s.", suit=suit)
            if suit
            else _("The player names the briscola.")
        )
    return Answer(
        {"legal": not faults, "reasons": list(faults)},
        _("Not allowed") if faults else _("Valid accuso"),
        lines,
        good=not faults,
        rule="accuso",
    )


def _alternatives(play: Play, verdict: Verdict, rules: Rules, gone: Cards) -> list[str]:
    """What this card could take instead, and which cards would have made the capture."""
    lines = []
    if not verdict.can_take:
        lines.append(_("This card takes nothing."))
    elif set(verdict.can_take) != set(play.take):
        lines.append(_could_take(play, verdict.can_take))
    if play.take and not verdict.legal:
        if ranks := ranks_that_would_take(play, play.take, rules, gone):
            lines.append(_("It would work with: %(ranks)s.", ranks=either(map(rank_name, ranks))))
        elif not verdict.faults.keys() & {"briscola_protected", "briscola_higher"}:
            lines.append(_("No ordinary card makes this capture."))
    return lines


def _could_take(play: Play, cards: Cards) -> str:
    left = tuple(card for card in play.table if card not in cards)
    if len(cards) > 1 and not left:
        return _("It can take the whole table.")
    if len(cards) > LONGEST_LIST and len(left) < len(cards):
        return _("It can take all but %(cards)s.", cards=the_cards(left))
    return _("It can take %(cards)s.", cards=the_cards(cards))


def _briefly(cards: Cards) -> str:
    if len(cards) <= LONGEST_LIST:
        return the_cards(cards)
    more = _("%(count)s more", count=len(cards) - 1)
    return listed([the(cards[0]), more])


def _sum(play: Play, take: Cards) -> str:
    values = sorted((VALUE[card] for card in take), reverse=True)
    terms = [VALUE[play.card], *(values if len(values) <= LONGEST_SUM else [total(take)])]
    return f"{' + '.join(map(str, terms))} = {sum(terms)}"
