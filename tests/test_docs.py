"""Fails when something public is missing from the manual or from a translation."""

import ast
import re
from argparse import _SubParsersAction
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import polib
import pytest
from babel.messages.extract import extract_from_dir

from referee import cli, games
from referee.games import GAMES
from referee.web.http import errors
from referee.wording.language import CATALOGUES, LANGUAGES
from referee.wording.problems import SENTENCES
from tests.catalogues import merged
from tests.support import ROOT

PLACEHOLDER = re.compile(r"%(?:\(\w+\)s)?")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def rules_of(view):
    return read("rules.md").split(f"## {view.title}\n")[1].split("\n## ")[0]


def missing(names, text):
    return [name for name in names if not re.search(f"[` ]{re.escape(name)}`", text)]


def test_every_api_route(app):
    rules = [rule.rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api.")]
    routes = [
        rule.removeprefix("/api/v1").replace("<key>", "KEY") for rule in rules if "any(" not in rule
    ]
    routes += [
        f"/{game}/{name}"
        for game, view in GAMES.items()
        for name in ("score", *view.questions)
        if view.question(name)
    ]
    assert missing(routes, read("api.md")) == []


def test_every_command_and_option():
    (commands,) = (a for a in cli._parser()._actions if isinstance(a, _SubParsersAction))
    for name, command in commands.choices.items():
        options = set(re.findall(r"--\w+", command.format_usage()))
        assert [
            word for word in (f"referee {name}", *options) if word not in read("hosting.md")
        ] == []


@pytest.mark.parametrize("view", GAMES.values(), ids=GAMES)
def test_every_house_rule_with_its_default(view):
    documented = dict(re.findall(r"\| `(\w+)` \| (true|false|\d+) \|", rules_of(view)))
    assert documented == {name: str(on).lower() for name, on in view.game.house.settings().items()}
    assert view.house.keys() == documented.keys()
    limits = re.findall(r"\| `(\w+)` \| \d+ \| (\d+) to (\d+) \|", rules_of(view))
    assert {name: range(int(a), int(b) + 1) for name, a, b in limits} == view.game.house.ranges()


@pytest.mark.parametrize("view", GAMES.values(), ids=GAMES)
def test_every_refusal_code(view):
    """A game words its refusals in tables whose names end in FAULTS."""
    names = [found.name for found in walk_packages(games.__path__, "referee.games.")]
    modules = [import_module(name) for name in names if name.split(".")[2] == view.name]
    tables = [table for m in modules for name, table in vars(m).items() if name.endswith("FAULTS")]
    assert modules
    assert missing([code for table in tables for code in table], rules_of(view)) == []


def test_every_error_code():
    assert (
        missing([*SENTENCES, *(code for code, _ in errors.FAILURES.values())], read("api.md")) == []
    )


def test_every_code_that_is_raised_has_a_sentence():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "referee").rglob("*.py"))
    raised = set(
        re.findall(
            r'(?:Unreadable|Impossible|Conflict|TooFast|Damaged|kind|_blaming)\(\s*"(\w+)"', source
        )
    )
    assert raised == SENTENCES.keys()


def test_the_example_is_what_the_api_says(client):
    path, shown = re.search(r"\$ curl 'http://[^/]+(.+)'\n(.+)", read("api.md")).groups()
    assert client.get(path).text.strip() == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"docs/{page.name}" in read("../README.md")


@cache
def messages():
    sources = {"referee": ("**.py", "python"), "templates": ("**.html", "jinja2")}
    return {
        found[2] if isinstance(found[2], str) else found[2][0]
        for folder, method in sources.items()
        for found in extract_from_dir(ROOT / folder, [method], {"**.html": {"silent": "false"}})
    }


def test_no_message_hides_from_the_extractor():
    """It skips one inside another, or inside an f-string."""
    marked = {
        call.args[0].value
        for path in (ROOT / "referee").rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("_", "N_", "ngettext")
        and isinstance(call.args[0], ast.Constant)
    }
    assert marked
    assert marked - messages() == set()


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_placeholders(language):
    entries = polib.pofile(CATALOGUES / f"{language}.po")
    assert messages() == {entry.msgid for entry in entries.translated_entries()}
    for entry in entries:
        for translated in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(PLACEHOLDER.findall(entry.msgid)) == set(PLACEHOLDER.findall(translated)), (
                entry.msgid
            )


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_updating_a_catalogue_keeps_its_own_plural_forms(language):
    path = CATALOGUES / f"{language}.po"
    template = 'msgid "%(num)s card"\nmsgid_plural "%(num)s cards"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    [entry] = merged(path, template)
    assert entry.msgstr_plural == polib.pofile(path).find("%(num)s card").msgstr_plural
