"""What an entry did, in a few words."""

from referee.match.log import Entry
from referee.match.tally import Tally
from referee.rules.cards import read_cards
from referee.wording.cards import by_name, names
from referee.wording.figures import measured
from referee.wording.language import N_, _

DID = {
    "round": N_("Recorded: %(score)s."),
    "amend": N_("Corrected to: %(score)s."),
    "remove": N_("A score was removed."),
    "adjust": N_("Adjusted: %(score)s."),
}
STEPS = {
    "round": N_("the score %(score)s"),
    "amend": N_("the correction to %(score)s"),
    "remove": N_("removing a score"),
    "adjust": N_("the adjustment"),
    "settings": N_("the names or target"),
    "abandon": N_("no longer following"),
}
# By the first of these that a mark or a move has among its inputs.
NOTES = {
    "clear": N_("throwing in the deal"),
    "table": N_("the start of the deal"),
    "suit": N_("the accuso"),
    "scopa": N_("%(name)s’s scopa"),
    "accuso": N_("%(name)s’s accuso"),
    "guard": N_("the guard"),
    "briscola": N_("the briscola"),
    "scope": N_("the count of scope"),
    "accusi": N_("the count of accusi"),
}


def step(tally: Tally, entry: Entry) -> str:
    """What Undo or Redo would act on."""
    if entry.terms and entry.terms.final:
        return _("ending the match")
    if entry.type in STEPS:
        return _(
            STEPS[entry.type],
            score=entry.score and "\N{NBSP}·\N{NBSP}".join(map(str, entry.score.points)),
        )
    if entry.type == "move" and entry.inputs.get("move") == "play":
        return names(read_cards(str(entry.inputs["play"])))
    note = next((note for note in NOTES if entry.inputs.get(note)), "clear")
    side = (
        int(str(entry.inputs[note])) if entry.type == "mark" and note in ("scopa", "accuso") else 0
    )
    return _(NOTES[note], name=tally.side_names[side])


def last_correction(tally: Tally) -> str:
    """Undo, redo and remove change the scoreboard in ways that are easy to miss."""
    last = tally.entries[-1:]
    return _describe(tally, last[0]) if last and last[0].type in ("undo", "redo", "remove") else ""


def since(tally: Tally, version: int, measure: str | None, round_id: int | None = None) -> str:
    """The latest changes of the score are always told, whatever came after them."""
    entries = tally.entries[version:]
    if round_id:  # only what was done to that round
        undone = [entry for entry in entries[-1:] if entry.type in ("undo", "redo")]
        entries = [entry for entry in entries if entry.round == round_id] + undone
    told = [entry for entry in entries[:-1] if entry.score or entry.type in DID][-2:] + entries[-1:]
    return " ".join(_describe(tally, entry, measure) for entry in told)


def _describe(tally: Tally, entry: Entry, measure: str | None = None) -> str:
    """An undo or a redo must be the match's last entry. A score is told by its line `measure`."""
    if entry.type == "undo" and tally.to_redo:
        return _("Undone: %(step)s.", step=step(tally, tally.to_redo))
    if entry.type == "redo" and tally.to_undo:
        return _("Redone: %(step)s.", step=step(tally, tally.to_undo))
    if entry.score or entry.type in DID:
        score = entry.score and by_name(tally.side_names, measured(entry.score, measure))
        return _(DID.get(entry.type, DID["round"]), score=score)
    return _("Entered: %(step)s.", step=step(tally, entry))
