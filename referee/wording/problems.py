"""A sentence for every reason to refuse an input."""

from referee.rules.problems import Ambiguous, Illegal, Problem
from referee.wording import cards
from referee.wording.language import N_, _, prose

LONGEST_QUOTE = 40

FIELDS = {
    "accusi": N_("Accusi"),
    "amount": N_("Amount"),
    "name": N_("Name"),
    "payer": N_("Who paid"),
    "payee": N_("Who was paid"),
    "note": N_("Note"),
    "party": N_("Who"),
    "direction": N_("Gets or gives"),
    "accuso": N_("Accuso"),
    "aces": N_("Assi"),
    "briscola": N_("Briscola"),
    "bonus": N_("Bonus"),
    "bonus_points": N_("Bonus"),
    "card_points": N_("Card points"),
    "napola_length": N_("Cards in the napola"),
    "napola_to": N_("Napola"),
    "re_bello_to": N_("Re bello"),
    "card": N_("Card"),
    "cards": N_("Cards"),
    "closer": N_("Who closed"),
    "hand": N_("In hand"),
    "meld": N_("On the table"),
    "meld_points": N_("Meld points"),
    "side": N_("Whose pile"),
    "seat": N_("By whom"),
    "source": N_("Turned or discarded"),
    "winner": N_("Who won"),
    "winning": N_("Winning"),
    "dealer": N_("First dealer"),
    "denari": N_("Denari"),
    "file": N_("File"),
    "guard": N_("Guard"),
    "hands": N_("Hands"),
    "kings": N_("Re"),
    "knaves": N_("Fanti"),
    "knights": N_("Cavalli"),
    "pile": N_("Pile"),
    "play": N_("Played"),
    "players": N_("Players"),
    "points": N_("Points"),
    "primiera": N_("Primiera"),
    "scope": N_("Scope"),
    "settebello": N_("Settebello"),
    "stake": N_("A point is worth"),
    "title": N_("Title"),
    "date": N_("Date"),
    "suit": N_("Suit"),
    "table": N_("Table"),
    "take": N_("Taken"),
    "target": N_("Target"),
    "used": N_("Shown before"),
}

# Counts that no deal could give. The table may still agree on a score.
MISCOUNTS = {
    "scope_exceed_pile": N_(
        "Scope: %(given)s. Each takes two cards, and that pile has only %(cards)s."
    ),
    "needs_denari": N_("%(field)s: a side without denari cannot have it."),
    "too_many_denari": N_(
        "A side would have %(given)s denari, but its other cards allow %(most)s at most."
    ),
    "napola_holds_it": N_(
        "A napola of %(given)s cards holds denari that you gave to another side."
    ),
    "pile_too_small": N_("Most cards: by the other counts that pile has %(most)s cards at most."),
    "no_room_for_scope": N_(
        "Each scopa takes two cards, and the other answers leave a pile too few for its scope."
    ),
    "napola_is_longer": N_(
        "The napola is longer than %(given)s cards: you gave that side its next card too."
    ),
    "denari_do_not_fit": N_(
        "Denari: the napola and the other prizes give a side too many for this answer."
    ),
    "settebello_is_best": N_(
        "The side with the settebello has it as its best card in denari, and these differ."
    ),
    "card_with_nobody": N_("By these best cards nobody has %(card)s."),
    "best_cards_do_not_fit": N_("%(field)s: the best cards for the primiera rule this answer out."),
    "primiera_not_tied": N_(
        "Primiera: the side with all ten denari has every suit by these counts, so it wins."
    ),
}

SENTENCES = MISCOUNTS | {
    # Unreadable
    "missing": N_("Still to enter: %(field)s."),
    "unknown_card": N_("“%(text)s” is not a card that I know."),
    "unknown_suit": N_("“%(text)s” is not a suit. Use denari, coppe, spade or bastoni."),
    "unknown_rule": N_("“%(text)s” is not a house rule of this game."),
    "needs_guard_cards": N_("The guard is %(given)s, but here its two cards are needed."),
    "not_a_claim": N_("“%(text)s” is not a claim such as 2:pong or 1:chi:rR rH."),
    "not_a_choice": N_("%(field)s: “%(text)s” is not %(allowed)s."),
    "not_a_number": N_("%(field)s: “%(text)s” is not a whole number, or is far too large."),
    "not_text": N_("%(field)s: “%(text)s” contains characters that cannot be shown."),
    "too_long": N_("%(field)s: “%(text)s” is longer than %(most)s characters."),
    "wrong_type": N_("%(field)s: “%(text)s” is the wrong kind of value."),
    "blank_name": N_("Player %(given)s needs a name."),
    "not_an_amount": N_(
        "%(field)s: “%(text)s” is not a number above 0 and up to %(most)s, "
        "with at most two decimals."
    ),
    "ambiguous_amount": N_(
        "%(field)s: “%(text)s” can be read in two ways. For thousands type %(whole)s. "
        "Decimals have at most two digits, as in %(example)s."
    ),
    "not_a_date": N_("“%(text)s” is not a date such as 2026-03-31."),
    "not_json": N_("This is not readable JSON: it is cut short or damaged at line %(line)s."),
    "not_utf_8": N_("Some of this text cannot be read. Save the file as UTF-8, and try again."),
    "too_deep": N_("This JSON is nested too deeply."),
    "not_an_object": N_("This JSON should be one object, in curly brackets."),
    "repeated_field": N_("The field %(field)s appears twice."),
    # Impossible
    "out_of_range": N_("%(field)s: %(given)s is not between %(least)s and %(most)s."),
    "one_per_side": N_("%(field)s: %(needed)s needed, one for each side, not %(given)s."),
    "repeated_card": N_("%(card)s is entered twice, and the deck has only one."),
    "not_on_table": N_("%(card)s cannot be taken: it is not on the table."),
    "too_few_cards": N_("%(field)s: %(given)s of %(needed)s so far."),
    "too_many_cards": N_("%(field)s: %(given)s cards, but there is room for %(needed)s."),
    "already_seen": N_("%(card)s has already been seen in this deal."),
    "fifth_copy": N_("%(card)s is entered five times, and the deck has only four."),
    "not_a_meld": N_("This is no meld: %(cards)s. Loose cards belong in the hand."),
    "repeated_seat": N_("Seat %(given)s makes two calls, and may make only one."),
    "too_many_accusi": N_("%(given)s accusi are too many: a deal holds %(most)s at most."),
    "too_many_scope": N_("%(given)s scope are too many: a deal holds %(most)s at most."),
    "suit_is_not_missing": N_("“%(text)s” means no card of that suit, yet the side has one."),
    "one_card_point": N_(
        "No side can have exactly 1 card point: the cheapest card that scores is worth 2."
    ),
    "not_scored": "%(why)s",
    "unusual_total": "%(why)s",
    "pile_count": N_("Give a pile for each side but the last: %(needed)s, not %(given)s."),
    "not_120": N_("These card points make %(given)s, and the deck holds %(needed)s."),
    "rule_is_fixed": N_("The house rule %(field)s was settled when this match began."),
    "not_zero_sum": N_("Wins and losses must add up to zero, and these add up to %(given)s."),
    "player_count": N_("This game is for %(allowed)s players, not %(given)s."),
    "repeated_name": N_("Two players are called “%(text)s”. Give each a name of their own."),
    "table_full": N_("The table has %(most)s places. Someone must get up first."),
    "two_endings": N_("Choose one way for the match to end, and leave the others blank."),
    "swaps_scores": N_("The points stay with the seat, so “%(text)s” would get another’s score."),
    "no_such_hand": N_("No 21 cards make melds worth %(given)s. Count again, or use Payments."),
    "no_such_four": N_(
        "No 21 cards with four identical ones make melds worth %(given)s. "
        "Count again, or use Payments."
    ),
    "not_the_dealer": N_("Only the dealer is dealt 21 cards, and the dealer is “%(text)s”."),
    "not_seated": N_("%(text)s is not at the table for that."),
    "no_longer_playing": N_("%(text)s is no longer in this match."),
    "seats_fixed": N_("In this game the players stay the same. For others, use New match."),
    "too_many_people": N_("A match holds %(most)s people at most. Go on with New match."),
    "pairs_do_not_pay": N_("Points can be paid between players only when each plays alone."),
    "not_in_the_evening": N_("%(text)s has not played this evening."),
    "pays_themselves": N_("%(text)s cannot be both the one who pays and the one who is paid."),
    "no_such_payment": N_("This evening has no payment with the id “%(text)s”."),
    "two_people": N_("%(one)s and %(other)s have played together, so they are two people."),
    "unanswered": N_("Answer the question first."),
    "no_starting_score": N_("Give %(text)s a starting score."),
    "date_to_come": N_("That date is still to come."),
    "no_file": N_("Choose the file to import."),
    "no_such_round": N_("This match has no round with the id %(given)s."),
    # An imported file
    "not_an_export": N_("This file is not a match exported from Referee as JSON."),
    "a_database": N_(
        "This is a database. Put it in an empty folder on a computer, as referee.db, run "
        "“referee serve --data FOLDER” and open the keeper’s link. There, Save everything makes "
        "a file that you can import."
    ),
    "newer_export": N_("This file has format %(given)s, from a newer Referee. Update to open it."),
    "foreign_code": N_("That code does not come from Pass it on."),
    "newer_code": N_("That code is from a newer Referee. Update this one first."),
    "another_series": N_("That code is of another series. To read that one, tap Start again."),
    "damaged_code": N_("A code was damaged, so nothing was changed. Tap Start again."),
    "too_much_in_codes": N_("Those codes hold more than Referee accepts, so nothing was changed."),
    "too_many_codes": N_("This evening is too long for codes. Send it as a file."),
    "missing_field": N_("The field %(field)s is missing."),
    "unknown_field": N_("The field %(field)s is unknown."),
    "bad_entry": N_("Nothing was imported, because of entry %(given)s. %(because)s"),
    "bad_match": N_("Match %(given)s of this file cannot be read. %(because)s"),
    "out_of_order": N_("It is numbered %(given)s, so an entry is missing or out of place."),
    "repeated_id": N_("The id “%(text)s” is used twice."),
    "stray_move": N_("The moves do not make a deal."),
    "wrong_totals": N_("The entries do not add up to the file’s totals: some may be missing."),
    # The match as it stands
    "outdated": N_("The match has changed meanwhile. %(news)s"),
    "already_noted": N_("Already noted: %(step)s. If there was a second one, tap again."),
    "won_earlier": N_("With this change, %(name)s had already won at %(round)s."),
    "no_longer_due": N_("That payment has been ticked off, or the score has changed. Look again."),
    "already_followed": N_("The next match has been started already."),
    "match_over": N_("The match is over. Correct a score, raise the target or tap Play again."),
    "match_full": N_("This match has reached %(most)s entries. Go on with New match."),
    "too_many_rounds": N_("This match has reached %(most)s rounds. Go on with New match."),
    "evening_full": N_("This evening has reached %(most)s matches. Begin a new evening."),
    "too_many_payments": N_("This evening has reached %(most)s payments."),
    "two_versions": N_("This match has two versions. Choose which one goes on."),
    "paid_for": N_("Payments have been made already. Another stake changes what is owed."),
    "holds_payments": N_("This match stays, since it is all that leads to its evening’s payments."),
    "too_many_matches": N_("Too many new matches from this address. Wait a minute."),
    "played_on_as_one": N_("These two have played on as one in another match. Undo there first."),
    "nothing_to_undo": N_("There is nothing to undo."),
    "nothing_to_redo": N_("There is nothing to redo."),
    "deal_in_progress": N_("A deal is already being followed. Finish it, score it or undo it."),
    "damaged": N_("This match is damaged in the database. A backup or an export can restore it."),
    "importer_busy": N_("Many files are being imported just now. Try again in a minute."),
    "choose_capture": N_("Choose what this card takes."),
    "no_deal": N_("No deal is being followed."),
}

# Where a field's label would not make a sentence, or would mislead.
FOR_THE_FIELD = {
    ("missing", "party"): N_("Who gets or gives the points?"),
    ("missing", "direction"): N_("Do they get the points, or give them?"),
    ("missing", "points"): N_("How many points?"),
    ("missing", "card_points"): N_("How many card points?"),
    ("missing", "most_cards"): N_("Who has the most cards?"),
    ("missing", "total"): N_("What is the total of %(name)s?"),
    ("missing", "payer"): N_("Who paid?"),
    ("missing", "payee"): N_("Who was paid?"),
    ("missing", "side"): N_("Whose pile?"),
    ("missing", "winner"): N_("Who won?"),
    ("missing", "closer"): N_("Who closed?"),
    ("missing", "meld_points"): N_("How many meld points?"),
    ("missing", "winning"): N_("Which card closed the hand?"),
    ("missing", "source"): N_("Who discarded it, or turned it from the stock?"),
    ("missing", "seat"): N_("Who discarded it, or turned it from the stock?"),
    ("missing", "briscola"): N_("Which suit is the briscola?"),
    ("missing", "suit"): N_("Which suit is the briscola?"),
    ("missing", "table"): N_("Which cards are on the table?"),
    ("missing", "play"): N_("Which card was played?"),
    ("missing", "take"): N_("Choose what this card takes."),
    ("too_few_cards", "hand"): N_("%(given)s of %(needed)s cards so far."),
    ("too_many_cards", "hand"): N_("That makes %(given)s cards in all, and a hand has %(needed)s."),
}


def field_name(field: str | None) -> str:
    return _(FIELDS[field]) if field in FIELDS else _quoted(field or "")


def sentence(problem: Problem, *, codes: bool = False) -> str:
    """`codes` follows each card's name with its code, for a program's author."""
    if isinstance(problem, Illegal):
        return str(problem.facts["why"])
    facts = {name: _spoken(name, fact, codes) for name, fact in problem.facts.items()}
    if isinstance(problem, Ambiguous):
        return _("“%(text)s” could be several cards: it lacks a colour or accents.", **facts)
    field = str(facts.get("label") or problem.field or "")
    message = FOR_THE_FIELD.get((problem.code, field), SENTENCES[problem.code])
    told = _(message, field=field_name(field), **facts).removeprefix(_(": "))
    if "card" in facts:  # which may begin it, and in English begins with its colour
        told = told[0].upper() + told[1:]
    if problem.code in MISCOUNTS:
        return prose([told, _("Count again, or use Totals to save it anyway.")])
    return told


def _spoken(name: str, fact: object, codes: bool) -> object:
    if isinstance(fact, Problem):
        return sentence(fact, codes=codes)
    if name == "card":
        return cards.name(str(fact)) + f" ({fact})" * codes
    if name == "cards" and isinstance(fact, tuple):
        return cards.names(fact) + f" ({' '.join(fact)})" * codes
    if name == "allowed" and isinstance(fact, tuple):
        return cards.either(map(str, fact))
    return _quoted(str(fact)) if name == "text" else fact


def _quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "�" for letter in text[:LONGEST_QUOTE])
    return shown + "…" * (len(text) > LONGEST_QUOTE)
