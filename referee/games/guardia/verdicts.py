"""Guardia's verdicts in words."""

from dataclasses import replace

from referee.forms.question import Answer
from referee.games.plays import headline_of, unless_last
from referee.rules.cards import DECK, Cards
from referee.rules.guardia import Rules
from referee.rules.guardia.accuso import Accuso
from referee.rules.guardia.play import (
    RANKS_UPWARDS,
    VALUE,
    Play,
    Verdict,
    faults,
    judge,
    largest_capture,
    out_of_reach,
    ranks_that_would_take,
    total,
)
from referee.rules.guardia.score import ACCUSO
from referee.rules.house import depends_on
from referee.wording.cards import either, listed, rank_name, subject, suit_names, the, the_cards
from referee.wording.language import N_, _, ngettext

LONGEST_LIST = 2
LONGEST_SUM = 7

FAULTS = {
    "not_higher": N_("This card is not higher than %(cards)s."),
    "below_guard": N_("%(sum)s, under the guard of %(guard)s."),
    "briscola_protected": N_("Only a higher briscola can take %(cards)s."),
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


def of_play(play: Play, rules: Rules, gone: Cards | None = ()) -> Answer:
    """`gone` is None where the guard is unknown, and so is what another card would do."""
    verdict = judge(play, rules)
    facts = {"guard": play.guard, "sum": _sum(play, play.take)}
    lines = [
        _(FAULTS[code], cards=code != "below_guard" and _briefly(cards), **facts)
        for code, cards in verdict.faults.items()
    ]
    if verdict.kind in GROUNDS:
        lines.append(_(GROUNDS[verdict.kind], **facts))
    if verdict.kind == "scopa":
        lines += unless_last(rules.last_play_scopa)
    return Answer(
        {
            "legal": verdict.legal,
            "kind": verdict.kind,
            "reasons": list(verdict.faults),
            "can_take": verdict.can_take,
            "ways": verdict.ways,
        },
        headline_of(verdict.kind),
        lines + _alternatives(play, verdict, rules, gone),
        good=verdict.legal,
        rule=verdict.kind or next(iter(verdict.faults)),
        depends_on=verdict.depends_on,
    )


def what_it_takes(play: Play, rules: Rules, gone: Cards) -> Answer:
    """The largest capture, and why the other cards stay."""
    taken, barred = judge(play, rules).can_take, out_of_reach(play, rules)
    within_reach = tuple(card for card in play.table if card not in sum(barred.values(), ()))
    kind, card = judge(replace(play, take=taken), rules).kind, subject(play.card)
    facts = {"guard": play.guard, "sum": _sum(play, within_reach)}
    stay = [_(FAULTS[code], cards=_briefly(cards)) for code, cards in barred.items()]
    if taken:
        headline = ngettext(
            "%(card)s takes %(num)s card", "%(card)s takes %(num)s cards", len(taken), card=card
        )
        lines = [_(GROUNDS[kind or ""], **facts), *stay]
        lines += unless_last(rules.last_play_scopa) if kind == "scopa" else []
    else:
        headline = _("%(card)s takes nothing", card=card)
        short = [_(FAULTS["below_guard"], **facts)] if within_reach else []
        others = _would_work(play, play.table, rules, gone) if not barred else []
        lines = [*short, *stay, _("The card played stays on the table."), *others]
    return Answer(
        {"can_take": taken},
        _("%(card)s makes a scopa", card=card) if kind == "scopa" else headline,
        lines,
        good=True if taken else None,
        rule=kind if taken else next(iter(barred), "below_guard"),
        depends_on=depends_on(rules, lambda switched: largest_capture(play, switched)),
    )


def of_accuso(accuso: Accuso, broken: dict[str, Cards]) -> Answer:
    suit = suit_names().get(accuso.suit or "")
    ranks = listed(rank_name(card.rank) for card in accuso.guard) or _("these are others")
    lines = [
        _(FAULTS[code], cards=the_cards(cards), ranks=ranks, suit=suit)
        for code, cards in broken.items()
    ]
    if not broken:
        lines.append(_("The same ranks as the guard: %(points)s points.", points=ACCUSO))
        lines.append(
            _("It makes %(suit)s the briscola.", suit=suit)
            if suit
            else _("The player names the briscola.")
        )
    return Answer(
        {"legal": not broken, "reasons": list(broken)},
        _("Not allowed") if broken else _("Valid accuso"),
        lines,
        good=not broken,
        rule="accuso",
    )


def _alternatives(play: Play, verdict: Verdict, rules: Rules, gone: Cards | None) -> list[str]:
    """What this card could take instead, and which cards would have made the capture."""
    lines = []
    if not verdict.can_take:
        lines.append(_("This card takes nothing."))
    elif set(verdict.can_take) != set(play.take):
        lines.append(_could_take(play, verdict.can_take))
    if play.take and not verdict.legal and gone is not None:
        if others := _would_work(play, play.take, rules, gone):
            lines += others
        elif not verdict.faults.keys() & {"briscola_protected", "briscola_higher"}:
            lines.append(_("No ordinary card makes this capture."))
    return lines


def _would_work(play: Play, wanted: Cards, rules: Rules, gone: Cards) -> list[str]:
    ranks = [*map(rank_name, ranks_that_would_take(play, wanted, rules, gone))]
    ranks += _briscole_that_would(play, wanted, rules, gone)
    return [_("It would work with: %(ranks)s.", ranks=either(ranks))] if ranks else []


def _briscole_that_would(play: Play, wanted: Cards, rules: Rules, gone: Cards) -> list[str]:
    about = [c for c in DECK if c.suit == play.briscola and c not in (*play.table, *gone)]
    taking = [card for card in about if not faults(replace(play, card=card, take=wanted), rules)]
    if not taking:
        return []
    if taking == about:
        return [_("any briscola")]
    lowest = min(taking, key=VALUE.__getitem__)
    if lowest.rank == RANKS_UPWARDS[-1]:
        return [the(lowest)]
    return [_("a briscola from %(rank)s up", rank=rank_name(lowest.rank))]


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
    more = ngettext("%(num)s more", "%(num)s more", len(cards) - 1)
    return listed([the(cards[0]), more])


def _sum(play: Play, take: Cards) -> str:
    values = sorted((VALUE[card] for card in take), reverse=True)
    terms = [VALUE[play.card], *(values if len(values) <= LONGEST_SUM else [total(take)])]
    return f"{' + '.join(map(str, terms))} = {sum(terms)}"
