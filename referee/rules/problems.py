"""Why an input cannot be used. A play that is merely against the rules is a verdict instead."""


class Problem(Exception):
    """A stable code, the field at fault, and the facts that a sentence about it needs."""

    def __init__(self, code: str, field: str | None = None, **facts: object) -> None:
        super().__init__(code, field, facts)
        self.code = code
        self.field = field
        self.facts = facts


class Unreadable(Problem):
    """The input does not say anything that can be understood."""


class Ambiguous(Unreadable):
    """The input could be more than one card."""


class Impossible(Problem):
    """The input is understood, but cannot happen with a real deck."""


class Illegal(Problem):
    """A move that the rules refuse, for all of `reasons`."""

    def __init__(self, reasons: list[str], field: str, **facts: object) -> None:
        super().__init__(reasons[0], field, **facts)
        self.reasons = reasons
