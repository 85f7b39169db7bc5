from referee.rules.problems import Problem


def refusal(call, *arguments, **named):
    """The code and the facts with which a call is refused, or None if it is not."""
    try:
        call(*arguments, **named)
    except Problem as problem:
        return problem.code, problem.facts
    return None


def code(call, *arguments, **named):
    return (refusal(call, *arguments, **named) or [None])[0]
