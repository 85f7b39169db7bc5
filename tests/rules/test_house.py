from referee.rules import fourcolour, scopa
from referee.rules.house import depends_on
from referee.rules.problems import Impossible


def test_house_rules_know_their_changes_and_ranges():
    rules = fourcolour.Rules(minimum=8, closing_points=3, bonus_card=False)
    assert rules.changes() == {"minimum": 8, "closing_points": 3, "bonus_card": False}
    assert rules.ranges() == {
        "minimum": range(31),
        "less_with_five": range(31),
        "short_close_pays": range(101),
    } | {
        f"{name}_points": range(21)
        for name in ("closing", "command", "field", "three_soldiers", "four_soldiers")
    }


def test_an_answer_depends_on_a_switch_that_makes_it_impossible():
    def outcome(rules):
        if rules.fifteen:
            raise Impossible("wrong_sum")
        return [rules.napola, rules.ace_sweep_is_scopa]

    assert depends_on(scopa.Rules(), outcome) == ("napola", "fifteen")
    assert "ace_sweep_is_scopa" in depends_on(scopa.Rules(ace_sweep_is_scopa=True), outcome)
    assert depends_on(scopa.Rules(napola=True), outcome) == ("napola", "fifteen")
