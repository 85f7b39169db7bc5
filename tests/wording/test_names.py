import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.match.terms import same_person
from referee.wording.names import brief

HUONG = ["Nguyễn Thị Thu Hương", "Nguyễn Thị Mai Hương"]


@pytest.mark.parametrize(
    ("people", "room", "short"),
    [
        (HUONG, 12, ["Thu Hương", "Mai Hương"]),
        (["Alessandra", "Maria Antonietta"], 8, ["Alessandra", "Maria"]),
        (["Maria", "Maria Antonietta"], 8, ["Maria", "Antonietta"]),
        (["🇮🇹🇻🇳🇹🇼🇬🇧", "👨‍👩‍👧‍👦👨‍👩‍👧‍👦"], 5, ["🇮🇹🇻🇳🇹🇼🇬🇧", "👨‍👩‍👧‍👦👨‍👩‍👧‍👦"]),
    ],
)
def test_names_are_shortened_by_whole_words(people, room, short):
    assert [brief(name, room, people) for name in people] == short


WORDS = st.lists(st.sampled_from(["Ann", "ann", "Lee", "Maria", "Thị"]), min_size=1, max_size=4)


@given(st.lists(WORDS.map(" ".join), min_size=2, unique_by=same_person), st.integers(1, 15))
def test_no_two_people_come_to_look_alike(people, room):
    assert len({same_person(brief(name, room, people)) for name in people}) == len(people)
