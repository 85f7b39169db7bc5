"""Who sits down, and who has paid whom."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from referee.evening.changes import identified
from referee.evening.evening import Evening, Payment
from referee.evening.standings import still_to_pay
from referee.forms import fields
from referee.forms.amounts import read_amount
from referee.forms.fields import Form, Parsed
from referee.forms.terms import read_name
from referee.match import limits
from referee.match.entries import Reseat
from referee.match.seats import require_open_table
from referee.match.tally import Conflict, Tally
from referee.match.terms import require_names, same_person
from referee.match.values import now
from referee.rules.problems import Impossible, Unreadable


def reseating(
    entry_id: str, tally: Tally, evening: Evening, names: Sequence[str], dealer: str | None
) -> Reseat:
    require_open_table(tally.game, len(names))
    require_names(names)
    ids, newcomers = identified(evening, names, tally.terms.people)
    seats = dict(zip(map(same_person, names), ids, strict=True))
    if dealer and same_person(dealer) not in seats:
        raise Impossible("not_seated", "dealer", text=dealer)
    return Reseat(entry_id, now(), ids, dealer and seats[same_person(dealer)], newcomers)


class SeatsForm(Form):
    players = Parsed(read_name, each=True)
    dealer = Parsed(read_name)

    def entry(self, entry_id: str, tally: Tally, evening: Evening) -> Reseat:
        self.require_readable()
        nobody = self.players.needed == ("",)  # which is how an empty list arrives
        names = () if nobody else self.players.needed
        return reseating(entry_id, tally, evening, names, self.dealer.data)


class PaidForm(Form):
    """One payment, or from All paid several."""

    payer = Parsed(read_name, each=True)
    payee = Parsed(read_name, each=True)
    amount = Parsed(lambda text: read_amount(text) if text.strip() else None, each=True)
    due = Parsed(fields.switch)  # a page ticks off only what is still to pay

    def payments(self, entry_id: str, evening: Evening) -> Iterator[Payment]:
        self.require_readable()
        columns = (self.payer, self.payee, self.amount)
        for field in columns:
            if not all(field.needed) or len(field.data) != len(self.payer.data):
                raise Unreadable("missing", field.name)
        if len(evening.payments) + len(self.payer.data) > limits.PAYMENTS:
            raise Conflict("too_many_payments", most=limits.PAYMENTS)
        due = [each[:3] for each in still_to_pay(evening)] if self.due.data else []
        at = evening.payments[-1].at if evening.payments else None
        for number, (by, to, amount) in enumerate(zip(*(f.data for f in columns), strict=True)):
            payer, payee = _person(evening, by, "payer"), _person(evening, to, "payee")
            if payer == payee:
                raise Impossible("pays_themselves", "payee", text=evening.names[payee])
            if self.due.data and (evening.names[payer], evening.names[payee], amount) not in due:
                raise Conflict("no_longer_due")
            id = f"{entry_id[:190]}+{number}" if number else entry_id
            made = Payment(id, at := now(after=at), payer, payee, amount)
            yield _ticked(made, evening) if self.due.data else made


class UnpaidForm(Form):
    payment = Parsed(str)

    def payments(self, entry_id: str, evening: Evening) -> Iterator[Payment]:
        """Nothing, if another phone has taken it back already."""
        self.require_readable()
        if made := evening.paid.get(self.payment.needed):
            both = (each for each in evening.payments if each.cash == made.cash)
            yield from (replace(each, taken_back=each.taken_back or entry_id) for each in both)
        elif self.payment.data not in (made.id for made in evening.payments):
            raise Impossible("no_such_payment", "payment", text=self.payment.data)


def _ticked(payment: Payment, evening: Evening) -> Payment:
    paid = {each.cash for each in evening.paid.values()}
    ticks = (replace(payment, tick=tick) for tick in count(1))
    return next(each for each in ticks if each.cash not in paid)


def _person(evening: Evening, name: str, field: str) -> str:
    if not (person := evening.named(name)):
        raise Impossible("not_in_the_evening", field, text=name)
    return person
