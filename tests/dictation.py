"""Names of cards, strung together as a keyboard or a phone's dictation might."""

from unicodedata import normalize

SEPARATORS = [" ", ",", ". ", ";", "\r\n", "、", "。", " e ", ", ed il ", " and the ", " và ", "和"]
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def dictated(random, names):
    text = names[0] + "".join(random.choice(SEPARATORS) + name for name in names[1:])
    text = random.choice([str.lower, str.upper, str.title])(text + random.choice(["", "."]))
    text = normalize(random.choice(["NFC", "NFD"]), text)
    return text.translate(WIDE) if random.random() < 0.3 else text
