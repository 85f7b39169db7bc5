"""Whatever is printed can be read, and so can what players write."""

from contextvars import Context
from itertools import product

import pytest

from referee.forms import fields
from referee.games.fourcolour.questions import read_claim
from referee.games.fourcolour.score import read_melds
from referee.games.guardia.guard import read_guard
from referee.games.primiera import read_places
from referee.rules import cards as rules
from referee.rules.cards import DECK
from referee.rules.fourcolour.faces import FACES
from referee.rules.problems import Ambiguous, Unreadable
from referee.web.app import create_app
from referee.wording import cards, reading
from referee.wording.language import LANGUAGES, spoken
from referee.wording.reading import read_cards, read_faces, read_suit


@pytest.mark.parametrize(("language", "french"), list(product(LANGUAGES, (False, True))))
def test_whatever_is_printed_is_read(language, french):
    speaker = Context()
    speaker.run(spoken.set, language)
    speaker.run(cards.french.set, french)
    for read, say, deck in [
        (read_cards, cards.name, DECK),
        (read_cards, cards.the, DECK),
        (read_faces, cards.name, FACES),
    ]:
        names = [speaker.run(say, card) for card in deck]
        assert [read(name) for name in names] == [(card,) for card in deck]
        assert read(" ".join(names)) == read(speaker.run(cards.listed, names)) == deck
        for card, name in zip(deck, names, strict=True):
            assert read(speaker.run(cards.listed, [name, name])) == (card, card)
    for suit, name in speaker.run(cards.suit_names).items():
        assert read_suit(name) == suit


def test_languages_mix_and_the_readers_own_is_kept():
    reading._printed.cache_clear()
    assert read_cards("7 xu 3c 金幣國王聖杯２ e ky gay") == ("7d", "3c", "Rd", "2c", "Cb")
    assert (spoken.get(), cards.french.get()) == ("en", False)


def test_a_name_printed_for_two_cards_is_not_guessed():
    def names():
        return [("Sota Oros", "Cd" if spoken.get() == "it" else "Fd"), ("Rey Oros", "Rd")]

    assert reading._read("rey oros", rules.read_cards, names) == ("Rd",)
    with pytest.raises(Ambiguous):
        reading._read("sota oros", rules.read_cards, names)


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("xe pháo mã đỏ", "rR rC rH"),
        ("紅車馬包", "rR rH rC"),
        ("紅帥仕相", "rK rA rE"),
        ("red chariot horse cannon", "rR rH rC"),
        ("紅色的車馬包綠將士象", "rR rH rC gK gA gE"),
        ("gK, tướng sĩ tượng vàng và chuột cam", "gK yK yA yE rS"),
        ("xe xe xe xe màu xanh lá cây", "gR gR gR gR"),
        ("red chariot horse cannon green soldier", "rR rH rC gS"),
        ("red horse horse green", "rH gH"),
        ("red general re, xe xe đỏ", "rK rE rR rR"),
    ],
)
def test_one_colour_serves_a_whole_meld(typed, faces):
    assert read_faces(typed) == tuple(faces.split())


@pytest.mark.parametrize(
    ("read", "typed", "kind", "blamed"),
    [
        (read_faces, "xe pháo mã", Ambiguous, "xe"),
        (read_faces, "xe pháo tốt đỏ", Ambiguous, "xe"),
        (read_faces, "xe pháo mã, đỏ", Ambiguous, "xe"),
        (read_faces, "xe xe xe xe xe đỏ", Ambiguous, "xe"),
        (read_faces, "tuong si tuong do", Ambiguous, "tuong"),
        (read_faces, "red chariot horse cannon soldier", Ambiguous, "soldier"),
        (read_faces, "red chariot horse cannon green", Unreadable, "green"),
        (read_faces, "red horse horse horse green", Ambiguous, "red horse horse horse green"),
        (read_faces, "red elephant e", Unreadable, "e"),
        (read_cards, "7 Xu, re di stelle", Unreadable, "re di stelle"),
        (read_cards, "11 Xu", Unreadable, "11"),
        (read_cards, "7, Xu", Unreadable, "7"),
        (read_suit, "Xu Cốc", Unreadable, "Xu Cốc"),
        (fields.number(0, 20), "1²", Unreadable, "1²"),
        (fields.number(0, 20), "３，１", Unreadable, "３，１"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(read, typed, kind, blamed):
    with pytest.raises(Unreadable) as refusal:
        read(typed)
    assert (refusal.type, refusal.value.facts) == (kind, {"text": blamed})


def test_melds_with_one_colour_each_are_parted():
    assert read_melds("xe mã pháo đỏ, 綠卒卒") == (("rR", "rH", "rC"), ("gS", "gS"))


def test_full_width_numbers():
    assert read_guard("１２") == read_guard("＋１２") == 12
    assert fields.number(-5, 5)("－３") == fields.number(-5, 5)("−3") == -3
    assert fields.numbers(0, 9)("3，1、２") == (3, 1, 2)
    assert fields.choice({"0": 0, "1": 1})("１") == 1
    assert read_claim("１：chi：rR rH") == read_claim("1:chi:rR rH")
    assert read_places("7 Xu ０b") == ("7d", "0b")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            "guardia/check?guard=２０&table=3 Xu,棍棒4&play=Bồi Cốc&take=金幣3,4b&briscola=寶劍",
            "guardia/check?guard=20&table=3d,4b&play=Fc&take=3d,4b&briscola=s",
        ),
        (
            "briscola/trick?cards=lá Át Gậy và 聖杯2&briscola=Cốc",
            "briscola/trick?cards=Ab 2c&briscola=c",
        ),
        (
            "scopa/score?pile=7 Xu 1c 2c 3c 4c 5c 6c 7c&scope=3，１",
            "scopa/score?pile=7d 1c 2c 3c 4c 5c 6c 7c&scope=3,1",
        ),
    ],
)
def test_the_api_reads_them(tmp_path, typed, plain):
    client = create_app(tmp_path).test_client()
    got, expected = (client.get(f"/api/v1/{query}") for query in (typed, plain))
    assert (got.status_code, got.json) == (200, expected.json)
