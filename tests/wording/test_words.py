"""Each language's own words and punctuation, and no card codes in a sentence."""

import re
from html import unescape

import pytest

from referee.rules.fourcolour.faces import FACES
from referee.rules.problems import Impossible
from referee.wording import cards
from referee.wording.language import LANGUAGES, spoken
from referee.wording.problems import sentence
from tests.tour import HAND, screens

LATIN_MARK = re.compile(r".{0,12}(?:[\u4e00-\u9fff）」](?:\.|[:,] )|\d\.(?:\s|$))", re.MULTILINE)
CARD = r"(?:[rygw][KAERHCS]|[A2-7FCR][dcsb])"
CODES = re.compile(rf"\({CARD}(?: {CARD})*\)")
SWEEP = "guardia/check?guard=20&play=3c&table=3d&take=3d"
REFUSED = {  # with the codes that only the API gives
    "guardia/check?guard=Rd+Rc&play=6c&table=6c": "(6c)",
    "fourcolour/score?meld=rH+rC&meld=rK&hand=gK": "(rH rC)",
    "fourcolour/score?hand=rK+rK+rK+rK+rK": "(rK)",
}
VERDICTS = (
    SWEEP,
    "guardia/check?guard=Rd+Rc&play=6c&table=3d+4b+5s&take=3d+4b+5s",
    "guardia/accuso?guard=5d+Rc&cards=5s+Rb&suit=c",
    "scopa/check?play=7c&table=3d+4b&take=3d+4b",
    "scopa/primiera?pile=7d+7c+7s+Fb&pile=7b+6d+6c+6s",
    "briscola/trick?briscola=b&cards=Ac+2b",
    "briscola/score?card_points=70",
    f"fourcolour/score?{HAND}&winning=rE",
    "fourcolour/score?meld_points=8",
    *REFUSED,
)


def said(client, address, language):
    response = client.get(address, headers={"Accept-Language": language})
    if response.is_json:
        return response.json.get("error", response.json)["message"]
    inline = re.sub(r"</?(?:b|bdi|a|span)\b[^>]*>", "", response.text)
    return unescape(re.sub(r"(?s)<script.*?</script>|<[^>]*>", "\n", inline))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_codes_and_no_latin_punctuation_in_chinese(shared_client, played, language):
    asked = [root + verdict for verdict in VERDICTS for root in ("/", "/api/v1/")]
    house = "/fourcolour/rules?soldier_pairs=false&discard_generals=false&four_doubles=true"
    wrong = (CODES, LATIN_MARK) if language == "zh-Hant" else (CODES,)
    texts = {at: said(shared_client, at, language) for at in (*screens(played), *asked, house)}
    found = {(at, hit) for at in texts for fault in wrong for hit in fault.findall(texts[at])}
    assert found == {("/api/v1/" + verdict, codes) for verdict, codes in REFUSED.items()}


def test_a_refused_entry_has_no_codes_because_a_page_shows_it(shared_client, played):
    entry = {"id": "twice", "type": "score", "pile": ["3d 3d", "7c"]}
    path = f"/api/v1/matches/{played['scopa']['key']}/entries"
    message = shared_client.post(path, json=entry).json["error"]["message"]
    assert message.startswith("3 of denari is entered twice")


def test_chinese_names_a_card_by_its_printed_character():
    before = spoken.set("zh-Hant")
    names = [cards.name(face) for face in FACES]
    spoken.reset(before)
    assert names[0] == "紅帥"
    assert [name[1:] for name in names] == [face.character for face in FACES]


@pytest.mark.parametrize(("language", "start"), [("en", "Scopa. "), ("zh-Hant", "掃桌。")])
def test_a_sweep_is_announced_in_the_language(shared_client, language, start):
    message = said(shared_client, f"/api/v1/{SWEEP}", language)
    assert message.startswith(start)
    assert "。 " not in message


@pytest.mark.parametrize(
    ("language", "address", "words"),
    [
        ("vi", "/fourcolour/rules", ("Ăn đôi", "bỏ qua", "chẵn", "(lẻ)")),
        ("zh-Hant", "/fourcolour/rules", ("相公", "三色兵卒", "明碰", "暗碰", "明槓", "暗槓")),
        ("zh-Hant", f"/api/v1/fourcolour/score?{HAND}&winning=rE", ("雜牌",)),
        ("zh-Hant", "/api/v1/fourcolour/score?meld_points=8", ("相公",)),
        ("zh-Hant", "/scopa/rules", ("Scopa",)),
    ],
)
def test_the_players_words(shared_client, language, address, words):
    text = said(shared_client, address, language)
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize(
    ("language", "address", "words", "not_these"),
    [
        ("en", "/api/v1/fourcolour/score?meld_points=10", "1 for closing:", "0 above"),
        ("en", "/api/v1/fourcolour/score?meld=rK&hand=gK", "2 of 21 cards", "In hand"),
        ("en", "/api/v1/fourcolour/score?way=payments&party=0&amount=x", "Points:", "Amount"),
        ("en", "/api/v1/scopa/check?play=7c&table=3d+4b+7s&take=3d+4b", "same value", "they must"),
        ("en", "/fourcolour/claim?card=rC&origin=discard-1", "No calls yet", "Nobody gets"),
        ("en", "/fourcolour/score?way=payments&party=0", "or give them?", "Still to enter"),
        ("en", "/briscola/score?way=counts&side=0", "How many card points?", "Still to enter"),
        ("en", "/api/v1/scopa/score?denari=0&primiera=0", "the most cards?", "Still to enter"),
        ("en", "/scopa/check?play=7c&table=7s+2b&open=true", "same value", "The cards make"),
        ("en", "/fourcolour/score?way=cards&hand=rH+rH+rH+rH+rH", "Red Horse is", "red Horse is"),
        ("vi", "/fourcolour/score", "Theo lệnh", "Theo điểm"),
    ],
)
def test_no_machine_talk(shared_client, language, address, words, not_these):
    text = said(shared_client, address, language)
    assert words in text
    assert not_these not in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refusal_with_no_field_begins_with_no_colon(language):
    before = spoken.set(language)
    told = sentence(Impossible("out_of_range", given=7, least=0, most=3))
    spoken.reset(before)
    assert told.startswith("7")
