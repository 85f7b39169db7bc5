"""Finds text that is clipped, broken inside a word, overlapping, or hidden behind the buttons."""

from pathlib import Path

LONG_NAMES = {
    "en-GB": [
        "Grandma",
        "Great-uncle Bartholomew",
        "🇮🇹 Wolfgang 👨‍👩‍👧‍👦",
        "Christopher",
        "Aunt Marguerite",
    ],
    "it-IT": [
        "Alessandra",
        "Maria Antonietta Rossi",
        "Giuseppina",
        "Maria Antonietta Bianchi",
        "Massimiliano",
    ],
    "vi-VN": [
        "Nguyễn Thị Thu Hương",
        "Nguyễn Thị Mai Hương",
        "Trần Văn Trường",
        "Phạm Hoàng Phương Nghi",
        "Bà ngoại",
    ],
    "zh-TW": ["歐陽志明", "司馬淑芬", "住在台南的二舅媽", "陳大文", "上官美玲阿姨"],
}

FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
TEXT_SIZE = """async (percent) => {
  const styles = document.getElementById("large-styles");
  document.documentElement.style.fontSize = `${percent}%`;
  dispatchEvent(new Event("resize"));
  if (!styles.disabled && !styles.sheet) await new Promise((loaded) => (styles.onload = loaded));
  dispatchEvent(new Event("resize"));
}"""


def faults(phone):
    return phone.page.evaluate(FAULTS)


def set_text_size(phone, percent):
    """As the phone's own setting would, on the page that is open."""
    phone.page.evaluate(TEXT_SIZE, percent)
