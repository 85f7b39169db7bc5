from random import Random

import pytest

from referee.games.fourcolour.score import read_melds
from referee.rules.fourcolour.faces import FACES, read_faces
from referee.rules.problems import Ambiguous, Unreadable
from tests.dictation import dictated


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


@pytest.mark.parametrize(
    ("text", "kind", "blamed"),
    [
        ("horse", Ambiguous, "horse"),
        ("horse rK", Ambiguous, "horse"),
        ("horse cannon red", Ambiguous, "horse"),
        ("horse and red cannon", Ambiguous, "horse"),
        ("tuong do rK", Ambiguous, "tuong do"),
        ("horse blue rK", Unreadable, "horse blue"),
        ("blue horse rK", Unreadable, "blue horse"),
        ("blue rK rA", Unreadable, "blue"),
        ("H", Unreadable, "H"),
    ],
)
def test_a_piece_without_a_colour_is_ambiguous(text, kind, blamed):
    with pytest.raises(Unreadable) as raised:
        read_faces(text)
    assert (raised.type, raised.value.facts["text"]) == (kind, blamed)


def test_re_is_a_king_only_before_an_italian_colour():
    assert read_faces("re verde re gK ga rosso cavallo, re") == ("gK", "rE", "gK", "gA", "rH", "rE")
    assert read_faces("rE verde cavallo") == ("rE", "gH")
