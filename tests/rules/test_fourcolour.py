from random import Random

import pytest

from referee.games.fourcolour.score import read_melds
from referee.rules.fourcolour import Rules
from referee.rules.fourcolour.faces import FACES, read_faces
from referee.rules.fourcolour.score import Hand, lay_out, possible_points
from referee.rules.problems import Ambiguous, Unreadable
from tests.dictation import dictated
from tests.fourcolour_oracle import exhaustive, random_hand

CROWDED = [face for face in FACES if face.piece == "S" or face.colour == "r"]


@pytest.mark.parametrize("faces", [FACES, CROWDED], ids=["any", "crowded"])
@pytest.mark.parametrize(
    "house", [{}, {"soldier_pairs": False}, None], ids=["published", "no pairs", "random"]
)
def test_the_solver_agrees_with_an_exhaustive_search(faces, house):
    random, closed = Random(1), 0
    for _ in range(300):
        own = {name: random.random() < 0.5 for name in Rules().switches()}
        own |= {
            name: random.choice(span[: random.choice([4, 21])])
            for name, span in Rules().ranges().items()
        }
        rules = Rules(**(own if house is None else house))
        cards = random_hand(random, faces)
        winning = cards[0] if random.random() < 0.9 else None
        held = cards[1:] if winning else cards
        layout = lay_out(Hand((), held, winning), rules.soldier_pairs, rules)
        found = 21 - len(layout.leftover), layout.points, layout.has_four and rules.four_doubles
        assert found == exhaustive(held, winning, rules)
        assert not layout.closed or layout.points in possible_points(rules)
        placed = [card for meld in layout.melds for card in meld.cards]
        assert sorted([*placed, *layout.leftover]) == sorted(cards)
        closed += layout.closed
    assert 30 < closed < 290


@pytest.mark.parametrize(
    ("table", "held", "winning", "points"),
    [
        ([], "rS yS gS wS " * 3, "", 15),
        ([], "rK rA rA rE rE", "", 1),
        (["rK", "rK rK", "rK"], "", "", 8),
        (["rK rK rK"], "", "rK", 8),
        (["rK rK rK"], "rK", "", 4),
        (["rK rK rK"], "rA rE", "rK", 5),
        (["rK rK rK"], "rA rA rE rE", "rK", 8),
        ([], "rK rK rK", "rK", 8),
        ([], "rK rK rK rK", "", 6),
        ([], "rH rH", "rH", 1),
        ([], "rH rH rH rR rC", "rH", 4),
    ],
)
def test_splits_that_greed_gets_wrong(table, held, winning, points):
    hand = Hand(tuple(map(read_faces, table)), read_faces(held), *read_faces(winning))
    layout = lay_out(hand, soldier_pairs=True)
    assert (layout.closed, layout.points) == (True, points)


def test_typed_faces():
    typed = "RK, red general;torre verde\nSoldato Bianco y c"
    assert read_faces(typed) == ("rK", "rK", "gR", "wS", "yC")
    assert read_faces(" ".join(FACES).upper()) == FACES


@pytest.mark.parametrize(
    ("typed", "named"), [("rK bK rA", "bK"), ("藍帥", "藍帥"), ("blue horse", "blue horse")]
)
def test_unknown_faces_are_named(typed, named):
    with pytest.raises(Unreadable) as refusal:
        read_faces(typed)
    assert refusal.value.facts == {"text": named}


def test_re_is_a_general_only_before_an_italian_colour():
    assert read_faces("Re rosso re verde re rE red general") == ("rK", "gK", "rE", "rE", "rK")


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("紅帥 red 帥 tướng đỏ", "rK rK rK"),
        ("red horseman", "rH"),
        ("红色的车和绿炮、黄马。", "rR gC yH"),
        ("con tượng màu xanh lá cây và phao trang", "gE wC"),
        ("Il re rosso e l’elefante verde.", "rK gE"),
        ("a red general and a green horse", "rK gH"),
        ("r e a red e verde", "rE rA gE"),
        ("a red re", "rA rE"),
        ("rE rosso generale", "rE rK"),
    ],
)
def test_faces_in_the_players_words(typed, faces):
    assert read_faces(typed) == tuple(faces.split())


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("帥", "帥"),
        ("紅帥仕", "仕"),
        ("rK Tuong  do", "Tuong  do"),
        ("the horse and rK", "horse"),
    ],
)
def test_what_can_be_two_faces_is_refused(typed, named):
    with pytest.raises(Unreadable) as refusal:
        read_faces(typed)
    assert (refusal.type, refusal.value.facts) == (Ambiguous, {"text": named})


def test_any_dictation_reads_back():
    random = Random(1)
    colours = {"r": "r red đỏ 紅", "y": "giallo vang 黄", "g": "g verde 绿", "w": "white trắng"}
    pieces = {"K": "k tướng 帅", "A": "a sĩ 仕", "E": "e tượng 象", "H": "horseman ngua 傌"}
    for _ in range(500):
        faces = random.choices([face for face in FACES if face.piece in pieces], k=4)
        names = [
            [random.choice(words.split()) for words in (colours[face.colour], pieces[face.piece])]
            for face in faces
        ]
        text = dictated(random, [" ".join(random.sample(name, 2)) for name in names])
        assert read_faces(text) == tuple(faces), text


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        ("rK, rA, rE", "rK rA rE"),
        ("rK rA, rE", "rK rA rE"),
        ("rK, rK, rK", "rK rK rK"),
        ("rK, rA, gE", "rK rA gE"),
        ("rK, gK", "rK/gK"),
        ("rK rA rE, gS gS, wK,", "rK rA rE/gS gS/wK"),
        ("rK,rA,rE / gS,gS", "rK rA rE/gS gS"),
        ("rK, rA, rE; gS, gS\nwK", "rK rA rE/gS gS/wK"),
        ("紅帥紅仕紅相，綠卒綠卒。", "rK rA rE/gS gS"),
        (" / ,", ""),
    ],
)
def test_commas_part_only_what_is_not_one_meld(typed, table):
    assert "/".join(map(" ".join, read_melds(typed))) == table
