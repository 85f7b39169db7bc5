"""Who sits down, and who has paid whom."""

from collections.abc import Sequence

from referee.evening.standings import Payment, standings, still_to_pay
from referee.forms import fields
from referee.forms.fields import Form, Parsed
from referee.forms.terms import read_name
from referee.match.tally import Conflict, Tally
from referee.match.terms import same_person
from referee.match.values import read_amount
from referee.rules.problems import Impossible


class SeatsForm(Form):
    players = Parsed(read_name, each=True)
    dealer = Parsed(read_name)

    def seats(self) -> tuple[tuple[str, ...], str | None]:
        self.require_readable()
        nobody = self.players.needed == ("",)  # which is how an empty list arrives
        return () if nobody else self.players.needed, self.dealer.data


class PaidForm(Form):
    payer = Parsed(read_name)
    payee = Parsed(read_name)
    amount = Parsed(read_amount)
    due = Parsed(fields.switch)  # a page ticks off only what is still to pay

    def payment(self, evening: Sequence[Tally]) -> Payment:
        self.require_readable()
        people = {same_person(person.name): person.name for person in standings(evening)}
        due = still_to_pay(evening)
        people |= {same_person(name): name for payment in due for name in payment[:2]}
        for field in (self.payer, self.payee):
            if same_person(field.needed) not in people:
                raise Impossible("not_in_the_evening", field.name, text=field.data)
        payer, payee = (people[same_person(field.data)] for field in (self.payer, self.payee))
        if payer == payee:
            raise Impossible("pays_themselves", "payee", text=payee)
        payment = Payment(payer, payee, self.amount.needed)
        if self.due.data and payment not in due:
            raise Conflict("no_longer_due")
        return payment
