"""The pocket edition's page of third-party notices."""

import re
import tomllib
from importlib.metadata import distribution

import pytest
from axe_playwright_python.sync_playwright import Axe

from referee.pocket import build, notices

LIBRARIES = build._required_by("referee")


@pytest.fixture(scope="module")
def pyodide():
    return build._from_npm(build.PYODIDE, build.PYODIDE_HASH)


@pytest.fixture(scope="module")
def page(chromium, pyodide):
    with chromium.new_page(viewport={"width": 360, "height": 640}) as page:
        page.set_content(
            notices.notices_page(
                pyodide, build._from_npm(build.DECODER, build.DECODER_HASH), LIBRARIES
            ).decode()
        )
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        yield page


def entry(page, name):
    """Fails unless exactly one has that name."""
    named = page.locator("summary", has_text=re.compile(f"^{re.escape(name)} "))
    return named.locator("..").inner_text()


def letters(text):
    return re.sub(r"[\s=-]", "", text)


def test_the_parts_were_checked_against_this_pyodide():
    assert tomllib.loads(notices.RUNTIME.read_text("utf-8"))["checked"] == build.PYODIDE


def test_pyodide_points_to_the_source_of_its_version(page):
    text = entry(page, "Pyodide")
    assert f"github.com/pyodide/pyodide/tree/{build.PYODIDE.split('@')[1]}\n" in text
    assert "mozilla.org/MPL/2.0" in text


def test_what_is_compiled_in_has_its_version_and_terms(page, pyodide):
    for name, terms in {
        "CPython": "Python Software Foundation",
        "Emscripten": "Permission is hereby granted",
        "SQLite": "Public domain",
        "zlib": "Mark Adler",
        "bzip2": "Julian R Seward",
        "liblzma": "Public domain",
        "Zstandard": "Meta Platforms",
        "Expat": "Permission is hereby granted",
        "libmpdec": "Stefan Krah",
    }.items():
        text = entry(page, name)
        assert terms in text
        assert re.match(r"\w+ (\d+\.\d+\.\d+)", text)[1].encode() in pyodide["pyodide.asm.wasm"]


def test_each_library_is_there_once_with_its_whole_licence(page):
    for library in map(distribution, LIBRARIES):
        licence = next(file for file in library.files if file.name.upper().startswith("LICEN"))
        shown = entry(page, library.name)
        assert shown.startswith(f"{library.name} {library.version}\n")
        assert letters(licence.read_text("utf-8")) in letters(shown)


def test_it_is_readable_on_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert Axe().run(page).response["violations"] == []
