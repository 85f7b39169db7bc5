from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.match import limits
from referee.match.documents import read_entry, write
from referee.match.entries import KINDS
from referee.match.tally import Conflict
from referee.match.terms import Terms
from referee.rules import fourcolour, guardia
from tests.match.logs import TERMS, entry, match
from tests.refusals import code


@pytest.mark.parametrize(
    ("totals", "winner"),
    [((250, 100), None), ((251, 100), 0), ((260, 261), 1), ((260, 260), None)],
)
def test_who_has_won(totals, winner):
    assert match(totals, terms=replace(TERMS, target=251)).winner == winner


def test_a_new_entry_ends_what_could_be_redone():
    tally = match((1, 2), entry("undo"), (3, 4))
    with pytest.raises(Conflict, match="nothing_to_redo"):
        tally.apply(entry("redo"))
    assert [round.id for round in tally.rounds] == [3]


@given(st.data())
def test_any_log_agrees_with_a_stack_of_snapshots(data):
    tally, past, future = match(), [{}], []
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
            added = entry(type, points, **({} if type == "round" else {"round": id}))
        tally.apply(read_entry(write(added)))
        assert [(round.id, round.score.points) for round in tally.rounds] == list(past[-1].items())
        assert (tally.dealer, tally.version) == (len(past[-1]) % 2, version)


def test_a_match_ends_at_its_target_or_its_last_hand_unless_it_is_level():
    ends = [match(points).winner for points in ((10, 0), (11, 0), (11, 12), (11, 11))]
    assert ends == [None, 0, 1, None]
    two_hands = Terms(TERMS.people, None, 2)
    assert [match(*[(1, 0)] * n, terms=two_hands).over for n in (1, 2, 3)] == [False, True, True]
    assert not match((11, 11)).over


def test_the_race_folds_adjustments_into_the_round_before():
    tally = match((3, 1), (1, 2), entry("adjust", (-1, 1)), (5, 0))
    assert tally.race == [(0, 0), (3, 1), (3, 4), (8, 4)]
    assert [[line.id for line in each] for each in (tally.rounds, tally.adjustments)] == [
        *([1, 2, 4], [3])
    ]
    assert code(tally.round, 3) == code(tally.line, None) == "no_such_round"


def test_the_round_that_had_already_decided_a_match():
    assert match((11, 0), (0, 1)).won_earlier == (1, 0)
    assert match((11, 11), (0, 1), (5, 0)).won_earlier == (2, 1)
    assert match((10, 0), (1, 0)).won_earlier is None


def test_a_removal_may_take_the_later_rounds_and_one_undo_brings_them_back():
    rounds, later = [(1, 0), (2, 0), (4, 0)], entry("remove", round=2, remove_from=2)
    assert match(*rounds, entry("remove", round=2)).totals == (5, 0)
    assert match(*rounds, later).totals == (1, 0)
    assert match(*rounds, later, entry("undo")).totals == (7, 0)


def test_undo_and_redo_take_the_nearest_step():
    tally = match(*[(1, 0)] * 6, *[entry("undo")] * 3)
    assert (tally.to_undo.id, tally.to_redo.id) == ("e2", "e3")
    assert (tally.last_change_for(KINDS["undo"]), tally.last_change_for(KINDS["redo"])) == (3, 4)
    assert [tally.has(f"e{n}") for n in ("", 0, 8, 9)] == [False, True, True, False]
    assert {match().last_change_for(KINDS[kind]) for kind in ("undo", "redo", "round")} == {0}


@pytest.mark.parametrize(
    ("last", "outdates"),
    [
        (entry("round", (1, 0)), "round move abandon settings"),
        (entry("amend", (2, 0), round=1), "amend remove"),
        (entry("remove", round=1), "round amend remove settings"),
        (entry("adjust", (1, 0)), "adjust"),
        (entry("remove", round=2), ""),
        (entry("mark", inputs={"scopa": "0"}), ""),
        (entry("throw_in", inputs={}), "round settings"),
        (entry("move", inputs={"move": "deal"}), "move abandon"),
        (entry("settings", terms=TERMS), ""),
    ],
)
def test_a_form_is_outdated_only_by_what_concerns_it(last, outdates):
    tally = match((1, 0), entry("adjust", (0, 1)), last, game=guardia.GAME)
    kinds = ("round", "amend", "remove", "adjust", "move", "abandon", "settings")
    assert [
        kind for kind in kinds if tally.last_change_for(KINDS[kind], 1) == 3
    ] == outdates.split()


def test_a_round_keeps_its_marks_and_the_moves_that_led_to_it():
    mark, first, last = {"scopa": "0"}, {"move": "deal"}, {"move": "play"}
    begun = entry("mark", inputs=mark), entry("move", inputs=first)
    [followed] = match(*begun, entry("move", (1, 0), inputs=last), game=guardia.GAME).rounds
    assert (followed.moves, tuple(each.inputs for each in followed.events)) == (
        (first, last),
        (mark, first, last),
    )
    assert match(*begun, (1, 0), game=guardia.GAME).rounds[0].moves == ()
    assert code(match, *reversed(begun), game=guardia.GAME) == "deal_in_progress"
    assert code(match, entry("abandon")) == "no_deal"


def test_a_full_match_takes_no_more(monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS", 2)
    monkeypatch.setattr(limits, "ENTRIES", 4)
    found = [code(match(*[(1, 0)] * n).require_room_for, KINDS["round"]) for n in range(1, 6)]
    assert found == [None, "too_many_rounds", "too_many_rounds", "match_full", "match_full"]


def test_the_first_table_is_that_of_the_first_round_that_stands():
    swap, drawn = entry("seats", seated=("Bea", "Ada"), next_dealer="Bea"), (0, 0)
    assert match(drawn, swap, drawn, game=fourcolour.GAME).first_seated == (0, 1)
    again = match(drawn, entry("undo"), swap, game=fourcolour.GAME)
    assert (again.first_seated, again.terms.dealer) == ((1, 0), 1)


def test_correcting_the_dealer_changes_the_opening_move_until_it_is_undone():
    dealt = entry("move", inputs={"dealer": "0"}), entry("move", inputs={"play": "7d"})
    corrected = entry("settings", terms=replace(TERMS, dealer=1), followed_dealer=1)
    assert match(*dealt, corrected).moves == ({"dealer": "1"}, {"play": "7d"})
    assert match(*dealt, corrected, entry("undo")).moves[0] == {"dealer": "0"}
