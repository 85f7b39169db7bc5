"""Amounts are read and shown as people write them."""

from random import Random
from uuid import uuid4

import pytest

from tests.evening.table import paid, played
from tests.support import refusal

MARKS = {"en": ",.", "zh": ",.", "it": ".,", "vi": ".,"}  # between thousands, before decimals
everywhere = pytest.mark.parametrize("language", MARKS)


@pytest.fixture
def match(shared_client):
    return played(shared_client, Ann=-285, Bob=285)


def send(match, language, **entry):
    body, headers = {"id": uuid4().hex, **entry}, {"Accept-Language": language}
    return match.client.post(f"{match.api}/entries", json=body, headers=headers)


def read(match, language, amount):
    """What was paid, or the code of the refusal."""
    response = send(match, language, type="paid", payer="Ann", payee="Bob", amount=amount)
    return paid(match)[-1][2] if response.status_code == 201 else refusal(response)[1]


@everywhere
def test_some_amounts_read_the_same_in_every_language(match, language):
    amounts = {
        **dict.fromkeys(["1.250,50", "1,250.50", "1250,5", "1250.5", "€1.250,50"], 1250.5),
        **dict.fromkeys(
            ["5.", "5,", " 5 ", "€5", "5 €", "$ 5", "5₫", "5đ", "￥５", "5元", "NT$5"], 5
        ),
        **dict.fromkeys(["0,01", "0.01", ".01"], 0.01),
        "1 000": 1000,
        "1000000000000": 10**12,
    }
    assert {text: read(match, language, text) for text in amounts} == amounts


@everywhere
def test_what_is_no_amount_is_refused(match, language):
    texts = ["1²", "½", "①", "0", "0,00", "-5", "1e3", "NaN", "€", ".", "€5€", "5€5", "1 2"]
    texts += ["1.2.3", "1,25,000", "1.250.50", "1,2345", "0.001", "1000000000001", "9" * 500]
    assert {text: read(match, language, text) for text in texts} == dict.fromkeys(
        texts, "not_an_amount"
    )


@everywhere
def test_three_digits_are_a_group_after_the_languages_mark_and_ambiguous_after_the_other(
    match, language
):
    group, point = MARKS[language]
    assert send(match, language, type="settings", stake=f"10{group}000").json["stake"] == 10_000
    assert read(match, language, f"10{point}00") == 10
    response = send(match, language, type="settings", stake=f"10{point}000")
    assert refusal(response) == (422, "ambiguous_amount", "stake")
    assert "10000" in response.json["error"]["message"]


@everywhere
def test_a_json_number_is_never_grouped(match, language):
    numbers = {10.0: 10, 1.25: 1.25, 10_000: 10_000, 1.125: "not_an_amount"}
    assert {number: read(match, language, number) for number in numbers} == numbers


@pytest.mark.parametrize(("stake", "status"), [("1,000,000", 201), ("1,000,000.01", 422)])
def test_a_stake_is_at_most_a_million(match, stake, status):
    assert send(match, "en", type="settings", stake=stake).status_code == status


@everywhere
def test_any_amount_is_read_back_however_the_language_writes_it(match, language):
    random = Random(language)
    for _amount in range(60):
        cents = random.randrange(1, 10 ** random.randint(1, 13))
        text = f"{cents // 100:{random.choice(['', ','])}}.{cents % 100:02}"
        text = random.choice([text, text.rstrip("0"), text.rstrip("0").rstrip(".")])
        if random.random() < 0.4 and cents > 100:
            text, cents = text.partition(".")[0], cents // 100 * 100
        text = text.translate(str.maketrans(",.", MARKS[language]))
        text = random.choice(["{}", "€{}", "{} ₫", " {} "]).format(text)
        assert read(match, language, text) == cents / 100, text


@everywhere
@pytest.mark.parametrize("page", ["settle", "tonight"])
def test_amounts_are_grouped_on_the_screen(match, language, page):
    match.add("settings", stake=1000)
    shown = match.client.get(f"{match.page}/{page}", headers={"Accept-Language": language}).text
    assert f"285{MARKS[language][0]}000" in shown
