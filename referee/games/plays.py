"""What Guardia and Scopa say alike about a play."""

from referee.wording.language import N_

# By the kind of a legal play.
HEADLINES = {
    None: N_("Not allowed"),
    "scopa": N_("Scopa"),
    "briscola": N_("Legal: a briscola"),
    "capture": N_("Legal capture"),
    "discard": N_("Legal: it stays on the table"),
}
