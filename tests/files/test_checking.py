import json

import pytest

from referee.files import checking, export
from referee.games import GAMES
from referee.match import limits
from referee.match.documents import write
from tests.match.logs import NAMES, entry, match
from tests.refusals import code, refusal
from tests.support import ROOT


def exported(*entries):
    tally = match(*entries)
    file = {
        "format": export.MATCH,
        "version": export.VERSION,
        "match": write(tally.setup),
        "evening": {"id": "id", "people": [{"id": id, "name": id} for id in NAMES]},
        "totals": tally.totals,
        "entries": [{"number": n} | write(each) for n, each in enumerate(tally.entries, 1)],
    }
    return json.loads(json.dumps(file))


def read(file):
    return checking.read(file, GAMES)[0].versions[0].tally


def test_a_file_of_any_released_version_is_read_and_no_other():
    old = json.loads((ROOT / "tests/formats/1/scopa.json").read_bytes())
    files = [old] * 4 + [exported()] * 3
    found = [code(read, file | {"version": n}) for n, file in enumerate(files)]
    assert found == ["out_of_range", *[None] * export.VERSION, "newer_export", "newer_export"]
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
    entries = entry("round", (1, 0), lines), entry("adjust", (-4, 0), note="Misdeal")
    assert read(exported(*entries)).entries == match(*entries).entries
    long = exported(*[(0, 0)] * 300)
    assert read(long).version == 300


def test_a_correction_in_a_file_cannot_remove_the_round_that_it_corrects():
    file = exported(*[(1, 0)] * 3, entry("amend", (10, 0), round=2, remove_from=3))
    assert read(file).totals == (11, 0)
    for first in (1, 2):
        file["entries"][3]["remove_from"] = first
        assert refusal(read, file)[1]["because"].code == "no_such_round"


def test_a_game_that_cannot_be_followed_has_no_moves():
    file = exported(entry("move", inputs={"move": "play"}))
    assert refusal(read, file)[1]["because"].code == "stray_move"
