import pytest


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_first_lesson_to_a_match(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts)
    phone.open("/guardia/learn")
    phone.tap("#next", "[value='2d']", "[value='4b']", "#yes")
    phone.sees("Not quite")
    phone.tap("#no")
    for cards in ("4b 3s", "4d", "5s Rb", "Rs 4b"):
        phone.tap("#next", *(f"[value='{card}']" for card in cards.split()), "#yes")
        phone.sees("Right!")
        assert phone.is_above_the_dock("#outcome")
    phone.tap("#another")
    phone.sees("Practice", "h1")
    phone.tap("#skip")
    for title in ("The deal", "Scoring"):
        phone.sees(title, "h1")
        phone.tap("#next")
    phone.tap("#start")
    phone.page.wait_for_url("**/guardia/new")
