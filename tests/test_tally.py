import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.match.documents import read_entry, write_entry
from referee.match.log import Entry, Setup, Terms
from referee.match.tally import Conflict, Tally
from referee.rules.game import Score
from referee.rules.guardia import GAME

SETUP = Setup("guardia", Terms(("Ada", "Bea"), 251, None), {}, "2026-01-01T00:00:00Z")


def entry(type, *points, **more):
    return Entry("id", type, SETUP.started, score=Score(points) if points else None, **more)


@pytest.mark.parametrize(
    ("totals", "winner"),
    [((250, 100), None), ((251, 100), 0), ((260, 261), 1), ((260, 260), None)],
)
def test_who_has_won(totals, winner):
    assert Tally(GAME, SETUP, [entry("round", *totals)]).winner == winner


def test_a_new_entry_ends_what_could_be_redone():
    tally = Tally(GAME, SETUP, [entry("round", 1, 2), entry("undo"), entry("round", 3, 4)])
    with pytest.raises(Conflict, match="nothing_to_redo"):
        tally.apply(entry("redo"))
    assert [round.id for round in tally.rounds] == [3]


@given(st.data())
def test_any_log_agrees_with_a_stack_of_snapshots(data):
    tally, past, future = Tally(GAME, SETUP), [{}], []
    for version in range(1, 30):
        now = past[-1]
        types = ["round"] + ["amend", "remove"] * bool(now)
        type = data.draw(
            st.sampled_from(types + ["undo"] * (len(past) > 1) + ["redo"] * len(future))
        )
        if type == "undo":
            future.append(past.pop())
            added = entry(type)
        elif type == "redo":
            past.append(future.pop())
            added = entry(type)
        else:
            id = version if type == "round" else data.draw(st.sampled_from(sorted(now)))
            points = () if type == "remove" else (version, 0)
            past.append({key: value for key, value in (now | {id: points}).items() if value})
            future.clear()
            added = entry(type, *points, round=id)
        tally.apply(read_entry(write_entry(added)))
        assert [(round.id, round.score.points) for round in tally.rounds] == list(past[-1].items())
        assert (tally.dealer, tally.version) == (len(past[-1]) % 2, version)
