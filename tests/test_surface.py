"""Every released name can be imported and called as it could be then, and none is added unawares.

At a release, `make surface ARGS=COMMIT` records it in `tests/released/`. Then empty `NEW_NAMES`.
"""

import shutil

import pytest

from tests import surface
from tests.support import ROOT

# Made public since the last release. A class or a module stands for all that is in it.
NEW_NAMES = {
    "match.limits": "PEOPLE AMOUNT STAKE",
    "match.log": "Kind Seating Payment",
    "match.log.Entry": "kind is_move throws_in first_removed ends_the_match"
    " remove_from seating payment",
    "match.log.Setup": "id follows evening identity",
    "match.log.Terms": "stake title date",
    "match.tally.Round": "note seated payment",
    "match.tally.Tally": "ended seated playing dealer_of paid former_names first_seated "
    "require_first_dealer",
    "rules": "other",
    "rules.fourcolour.Rules": "less_with_five short_close_pays for_players",
    "rules.game.Game": "open_table negatives lowest_wins reshaped under",
    "store.matches.Store": "link evening newest",
    "store.schema": "m003_evenings",
}
ADDED = [f"referee.{at}.{name}" for at, names in NEW_NAMES.items() for name in names.split()]


def faults(root):
    olds, new = surface.releases(), surface.load(root)
    added = [path for path in surface.additions(olds, new) if not surface.within(path, ADDED)]
    broken = {fault for old in olds for fault in surface.breaks(old, new)}
    return sorted(broken) + [f"{path}: Make it private, or list it in NEW_NAMES" for path in added]


def test_the_public_surface_is_the_released_one():
    assert faults(ROOT) == []


@pytest.fixture
def edit(tmp_path):
    shutil.copytree(ROOT / "referee", tmp_path / "referee")

    def edit(module, old, new):
        file = tmp_path / f"referee/{module}.py"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    return edit


@pytest.mark.parametrize(
    ("module", "old", "new", "fault"),
    [
        ("rules/settlement", "def transfers(", "def _transfers(", "transfers: Public object was"),
        ("rules/settlement", "(NamedTuple):", "(NamedTuple):\n    day: int", "Transfer: Fields"),
        ("rules/settlement", "class Transfer(", "MORE = 1\nclass Transfer(", "MORE: Make it"),
        ("match/log", "def same_person(", "def same_person(first, ", "parameter was moved"),
        ("match/records", "class Record:", "class Record:\n    day: int", "parameter was moved"),
        ("web/app", "def create_app(", "def make_app(", "create_app: Public object was removed"),
        ("cli", "def main(", "def start(", "main: Public object was removed"),
    ],
)
def test_a_change_to_the_surface_is_found(tmp_path, edit, module, old, new, fault):
    edit(module, old, new)
    assert fault in "\n".join(faults(tmp_path))


def test_a_name_may_move_and_a_constant_change(tmp_path, edit):
    edit("match/limits", "ID_LENGTH = ", "_MORE = 1\nID_LENGTH = 1 + ")
    was = tmp_path / "referee/rules/settlement.py"
    was.rename(was.with_name("moved.py"))
    was.write_text("from referee.rules.moved import Transfer, transfers\n")
    assert faults(tmp_path) == faults(ROOT)
