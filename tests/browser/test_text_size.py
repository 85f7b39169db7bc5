"""The size of the text: as chosen, or as the phone is set, whichever is larger."""

import pytest

SIZE = """() => [
  parseFloat(getComputedStyle(document.documentElement).fontSize),
  !document.getElementById("large-styles").disabled,
]"""


def size_on_the_home_page(phone):
    phone.open("/")
    return tuple(phone.page.evaluate(SIZE))


def test_the_chosen_size_stays_until_it_is_given_back_to_the_phone(phone):
    assert size_on_the_home_page(phone) == (16, False)
    for choice, size in (("150", (24, True)), ("200", (32, True)), ("phone", (16, False))):
        phone.prefer("text", choice)
        phone._ready("#history")
        assert size_on_the_home_page(phone) == size


@pytest.mark.parametrize(
    ("body_font", "choice", "size"),
    [
        (13, "phone", (16, False)),  # a Mac
        (17, "phone", (16, False)),
        (25.5, "phone", (24, True)),
        (53, "phone", (32, True)),
        (19, "150", (24, True)),
        (34, "150", (32, True)),
    ],
)
def test_an_iphones_own_size_is_followed(phone, body_font, choice, size):
    """Only Apple's browsers have the font, so one of the same size stands in for it."""
    phone.open("/")
    script = phone.page.get_attribute("[src$='gate.js']", "src")
    source = phone.page.evaluate("async (url) => (await fetch(url)).text()", script)
    on_an_iphone = source.replace("-apple-system-body", f"{body_font}px serif")
    phone.page.route(
        "**/gate.js", lambda route: route.fulfill(body=on_an_iphone, content_type="text/javascript")
    )
    phone.open(f"/prefer/text/{choice}")
    assert size_on_the_home_page(phone) == size


def test_the_verdict_on_a_card_comes_into_sight_at_the_largest_size(phone):
    phone.open("/prefer/text/200")
    phone.open("/guardia/check")
    phone.cards("Rd Rc")
    phone.play("Cs", on="3d 4b 5s")
    for card, verdict in (("Ab", "Asso takes 3"), ("2c", "nothing")):
        phone.cards(card)
        phone.sees(verdict, "#result h2")
        assert phone.is_above_the_dock("#result h2")
        assert phone.page.locator("#result h2").bounding_box()["y"] >= 0


@pytest.mark.parametrize("size", ["150", "200"])
def test_the_table_and_what_can_take_stay_in_sight(phone, server, size):
    phone.open(f"/prefer/text/{size}")
    phone.open("/guardia/check")
    phone.cards("Rd Rc 3d 4b 5s")
    phone.sees("all three", "#result")
    assert phone.is_above_the_dock("#result h2")
    key = server.match()["key"]
    deal = {"id": "1", "type": "deal", "guard": "5d Rc", "table": "2b 3s"}
    assert server.api(f"/matches/{key}/entries", deal)[0] == 201
    phone.open(f"/m/{key}/follow")
    assert phone.fits_without_scrolling("#table")
