"""Starting points for a table's own rules. docs/rules.md names their sources."""

from referee.games.view import Preset
from referee.wording.language import N_

PRESETS = (
    Preset(N_("Published rules"), {}),
    Preset(
        N_("Board Game Arena"),
        {
            "soldier_pairs": False,
            "chi_from_anyone": False,
            "discard_generals": False,
            "short_close_pays_eleven": True,
        },
    ),
    Preset(N_("Taiwan (十胡)"), {"bonus_card": False, "less_with_five": 2, "short_close_pays": 10}),
    Preset(
        N_("Vietnam (tứ sắc)"),
        {
            "minimum": 0,
            "closing_points": 0,
            "command_points": 1,
            "three_soldiers_points": 1,
            "four_soldiers_points": 4,
            "bonus_card": False,
            "chi_from_anyone": False,
            "discard_generals": False,
            "four_generals_as_others": True,
            "triples_locked": True,
            "four_doubles": True,
        },
    ),
)
