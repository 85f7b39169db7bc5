"""The limits of a match's log, and what a tally and the records make of it."""

import json
from dataclasses import FrozenInstanceError, replace

import pytest

from referee.match import archive, limits, log
from referee.match._lineage import agree
from referee.match.log import Entry, Kind, Seating, Setup, Terms
from referee.match.records import head_to_head, records
from referee.match.tally import Tally
from referee.rules import fourcolour, guardia, scopa
from referee.rules.game import Score
from tests.refusals import code, refusal

AT = "2026-01-01T00:00:00Z"
TERMS = Terms(("Ada", "Bea"), 11, None)


def entry(kind, points=None, items=None, **more):
    return Entry("", kind, AT, score=points and Score(points, items or {}), **more)


def match(*entries, terms=TERMS, game=scopa.GAME):
    """A pair of numbers stands for a round."""
    entries = [each if isinstance(each, Entry) else entry("round", each) for each in entries]
    numbered = [replace(each, id=f"e{at}") for at, each in enumerate(entries)]
    return Tally(game, Setup(game.name, terms, {}, AT), numbered)


def test_limits_are_never_lowered_since_old_files_reach_them():
    released = {"NAME_LENGTH": 60, "ID_LENGTH": 200, "TEXT_LENGTH": 2000, "POINTS": 100_000}
    released |= {"TARGET": 10**6, "SHEET_LINES": 20, "ROUNDS": 5000, "ENTRIES": 20_000}
    released |= {"FILE_BYTES": 2**24, "NOTE_LENGTH": 200}
    assert [name for name, least in released.items() if getattr(limits, name) < least] == []


def test_what_is_logged_cannot_be_changed():
    tally = match((1, 0))
    for value, name in (
        (tally.terms, "target"),
        (tally.setup, "game"),
        (tally.entries[0], "id"),
        (tally.rounds[0], "id"),
    ):
        with pytest.raises(FrozenInstanceError):
            setattr(value, name, None)


def test_terms_have_their_limits():
    def allowed(name, values):
        changed = {value: replace(TERMS, **{name: value}) for value in values}
        return [
            value for value in values if not code(log.require_terms, scopa.GAME, changed[value])
        ]

    assert TERMS.dealer == 0
    assert allowed("dealer", range(-2, 4)) == [0, 1]
    assert allowed("target", (0, 1, limits.TARGET, limits.TARGET + 1)) == [1, limits.TARGET]
    assert allowed("hands", (0, 1, limits.ROUNDS, limits.ROUNDS + 1)) == [1, limits.ROUNDS]
    four = Terms(tuple("ABCD"), 11, None, 3)
    assert code(log.require_terms, scopa.GAME, four) is None
    assert code(log.require_terms, scopa.GAME, replace(four, dealer=4)) == "out_of_range"
    assert code(log.require_terms, scopa.GAME, four, 2) == "player_count"


@pytest.mark.parametrize("seat", range(4))
def test_a_blank_name_is_blamed_by_its_place(seat):
    names = tuple(" " if at == seat else name for at, name in enumerate("ABCD"))
    refused = refusal(log.require_terms, scopa.GAME, Terms(names, 11, None))
    assert refused == ("blank_name", {"given": seat + 1})


def test_a_numbered_rule_may_reach_both_its_ends():
    setups = {n: Setup("fourcolour", TERMS, {"minimum": n}, AT) for n in range(-2, 33)}
    assert [n for n in setups if code(log.require_setup, fourcolour.GAME, setups[n])] == [
        *(-2, -1, 31, 32)
    ]


def test_points_are_negative_only_in_payments_and_adjustments():
    most = limits.POINTS
    assert code(log.require_points, scopa.GAME, (0, most), 2) is None
    assert code(log.require_points, scopa.GAME, (-1, 0), 2) == "out_of_range"
    assert code(log.require_points, scopa.GAME, (-most, 0), 2, True) is None
    assert code(log.require_points, scopa.GAME, (-most - 1, 0), 2, True) == "out_of_range"
    paid = [code(log.require_points, fourcolour.GAME, (-3, n), 2) for n in (2, 3, 4)]
    assert paid == ["not_zero_sum", None, "not_zero_sum"]


def test_a_match_without_an_id_is_known_by_its_start():
    assert match().setup.identity == "4e5ffb82bfa5fc5d16c33940"


def test_a_match_ends_at_its_target_or_its_last_hand_unless_it_is_level():
    ends = [match(points).winner for points in ((10, 0), (11, 0), (11, 12), (11, 11))]
    assert ends == [None, 0, 1, None]
    two_hands = Terms(TERMS.players, None, 2)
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
    rounds, later = [(1, 0), (2, 0), (4, 0)], entry("remove", round=2, inputs={"later": "true"})
    assert match(*rounds, entry("remove", round=2)).totals == (5, 0)
    assert match(*rounds, later).totals == (1, 0)
    assert match(*rounds, later, entry("undo")).totals == (7, 0)


def test_undo_and_redo_take_the_nearest_step():
    tally = match(*[(1, 0)] * 6, *[entry("undo")] * 3)
    assert (tally.to_undo.id, tally.to_redo.id) == ("e2", "e3")
    assert (tally.basis("undo"), tally.basis("redo")) == (3, 4)
    assert [tally.has(f"e{n}") for n in ("", 0, 8, 9)] == [False, True, True, False]
    assert {match().basis(kind) for kind in ("undo", "redo", "round")} == {0}


@pytest.mark.parametrize(
    ("last", "outdates"),
    [
        (entry("round", (1, 0)), "round move abandon settings"),
        (entry("amend", (2, 0), round=1), "amend remove"),
        (entry("remove", round=1), "round amend remove settings"),
        (entry("adjust", (1, 0)), "adjust"),
        (entry("remove", round=2), ""),
        (entry("mark", inputs={"scopa": "0"}), ""),
        (entry("mark", inputs={"clear": "true"}), "round settings"),
        (entry("move", inputs={"move": "deal"}), "move abandon"),
        (entry("settings", terms=TERMS), ""),
    ],
)
def test_a_form_is_outdated_only_by_what_concerns_it(last, outdates):
    tally = match((1, 0), entry("adjust", (0, 1)), last, game=guardia.GAME)
    kinds = ("round", "amend", "remove", "adjust", "move", "abandon", "settings")
    assert [kind for kind in kinds if tally.basis(kind, 1) == 3] == outdates.split()


def test_a_round_keeps_its_marks_and_the_moves_that_led_to_it():
    mark, first, last = {"scopa": "0"}, {"move": "deal"}, {"move": "play"}
    begun = entry("mark", inputs=mark), entry("move", inputs=first)
    [followed] = match(*begun, entry("move", (1, 0), inputs=last), game=guardia.GAME).rounds
    assert (followed.moves, followed.notes) == ((first, last), (mark, first, last))
    assert match(*begun, (1, 0), game=guardia.GAME).rounds[0].moves == ()
    assert code(match, *reversed(begun), game=guardia.GAME) == "deal_in_progress"
    assert code(match, entry("abandon")) == "no_deal"


def test_a_full_match_takes_no_more(monkeypatch):
    monkeypatch.setattr(limits, "ROUNDS", 2)
    monkeypatch.setattr(limits, "ENTRIES", 4)
    found = [code(match(*[(1, 0)] * n).require_room_for, "round") for n in range(1, 6)]
    assert found == [None, "too_many_rounds", "too_many_rounds", "match_full", "match_full"]


def test_records_share_a_pair_s_results():
    def pairs(names, *points):
        rounds = (entry("round", each, {"scope": (1, 2)}) for each in points)
        return match(*rounds, terms=Terms(tuple(names), 11, None))

    played = [pairs("ABCD", (2, 11)), pairs("bA", (5, 0), (6, 3)), pairs("AB", (11, 0))]
    played += [pairs("AE", (4, 1))]
    people = records(played)
    assert [(each.name, each.finished, each.won, each.rounds) for each in people] == [
        ("B", 3, 2, [11, 5, 6, 0]),
        ("A", 3, 1, [2, 0, 3, 11, 4]),
        ("D", 1, 1, [11]),
        ("C", 1, 0, [2]),
        ("E", 0, 0, [1]),
    ]
    assert people[0].lines == {"scope": 6}
    assert records(played, "scope")[0].rounds == [2, 1, 1, 2]
    wins = [("B", 2, 1, "A"), ("B", 1, 0, "C"), ("A", 0, 1, "D"), ("D", 1, 0, "C")]
    assert head_to_head(people) == wins


def exported(*entries):
    return json.loads(archive.write(match(*entries)))


def read(file):
    return archive.read(file, {"scopa": scopa.GAME}, {})


def test_a_file_of_any_released_version_is_read_and_no_other():
    found = [code(read, exported() | {"version": n}) for n in range(archive.VERSION + 3)]
    assert found == ["out_of_range", *[None] * archive.VERSION, "newer_export", "newer_export"]
    for other in ("a", "z"):
        assert code(read, exported() | {"format": other}) == "not_an_export"
    for totals in ([0, 0], [2, 0]):
        assert code(read, exported((1, 0)) | {"totals": totals}) == "wrong_totals"


@pytest.mark.parametrize(
    ("change", "because"),
    [
        ({"number": 1}, "out_of_order"),
        ({"number": 3}, "out_of_order"),
        ({"id": "e0"}, "repeated_id"),
        ({"at": "noon"}, "wrong_type"),
        ({"points": [-1, 0]}, "out_of_range"),
        ({"points": [1, "0"]}, "wrong_type"),
        ({"items": {"scope": [0, -limits.POINTS - 1]}}, "out_of_range"),
        ({"items": {"scope": [0]}}, "one_per_side"),
        ({"items": {str(n): [0, 0] for n in range(limits.SHEET_LINES + 1)}}, "out_of_range"),
        ({"inputs": {"pile": ["7d", "\x00"]}}, "not_text"),
        ({"type": "adjust", "inputs": {"pile": "7d"}}, "unknown_field"),
    ],
)
def test_a_damaged_entry_is_blamed_by_its_number(change, because):
    file = exported((1, 0), (1, 0))
    file["entries"][1] |= change
    found, facts = refusal(read, file)
    assert (found, facts["given"], facts["because"].code) == ("bad_entry", 2, because)


def test_a_file_keeps_what_is_at_the_limits():
    lines = {"scope": (limits.POINTS, -limits.POINTS)}
    entries = entry("round", (1, 0), lines), entry("adjust", (-4, 0), inputs={"note": "Misdeal"})
    assert read(exported(*entries)).entries == match(*entries).entries
    long = exported(*[(0, 0)] * 300)
    assert read(long).version == 300


def test_only_marks_are_checked_as_marks():
    mark = entry("mark", inputs={"scopa": "0"})
    file, checked = exported(entry("adjust", (1, 0)), mark, (1, 0), entry("end")), []
    archive.read(file, {"scopa": scopa.GAME}, {}, lambda inputs, _: checked.append(inputs))
    assert checked == [mark.inputs]


def test_a_correction_in_a_file_cannot_remove_the_round_that_it_corrects():
    file = exported(*[(1, 0)] * 3, entry("amend", (10, 0), round=2, remove_from=3))
    assert read(file).totals == (11, 0)
    for first in (1, 2):
        file["entries"][3]["remove_from"] = first
        assert refusal(read, file)[1]["because"].code == "no_such_round"


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("points", [None, (1, 0)])
def test_a_move_in_a_file_has_a_score_just_when_it_ends_the_round(over, points):
    file = exported(entry("move", points, inputs={"move": "play"}))
    found = code(archive.read, file, {"scopa": scopa.GAME}, {"scopa": lambda *_: (None, over)})
    assert found == (None if over == bool(points) else "bad_entry")


def test_an_input_means_something_only_in_its_own_kind_of_entry():
    entries = [entry(kind, inputs={"move": "dealer", "clear": "true"}) for kind in Kind]
    assert [each.kind for each in entries if each.is_move] == ["settings", "move"]
    assert [each.kind for each in entries if each.throws_in] == ["mark"]


def test_only_an_end_or_final_terms_end_the_match():
    assert [kind for kind in Kind if entry(kind).ends_the_match] == ["end"]
    assert entry("settings", terms=replace(TERMS, final=True)).ends_the_match


def test_copies_agree_if_they_begin_alike_and_one_continues_the_other():
    assert agree(match((1, 0)), match((1, 0), (0, 1)))
    assert not agree(match((1, 0)), match((0, 1)))
    assert not agree(match(), match(terms=replace(TERMS, target=21)))


def test_the_first_table_is_that_of_the_first_round_that_stands():
    swap, drawn = entry("seats", seating=Seating(("Bea", "Ada"), "Bea")), (0, 0)
    assert match(drawn, swap, drawn, game=fourcolour.GAME).first_seated == (0, 1)
    again = match(drawn, entry("undo"), swap, game=fourcolour.GAME)
    assert (again.first_seated, again.terms.dealer) == ((1, 0), 1)
