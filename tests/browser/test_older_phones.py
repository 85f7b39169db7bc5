"""Chromium without what Safari 15.4 lacks, and the linters that keep such features out."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

DEALT = {"id": "1", "type": "deal", "guard": "Rd Rc", "table": "3d 4b"}
LACKS = {
    "AbortSignal.timeout": "delete AbortSignal.timeout",
    "submitter": "FormData = class extends FormData { constructor(form) { super(form) } }",
}
TOO_NEW = {
    ("eslint", "referee/static/js/app.js"): [
        "AbortSignal.timeout(1);",
        "new FormData(document.forms[0], document.body);",
        "document.body.inert = true;",
        "document.forms[0].requestSubmit();",
        "document.title.split().toSorted();",
        "Object.groupBy([], String);",
        "/(?<=a)b/.test('');",
        "new CompressionStream('gzip');",
        "requestIdleCallback(String);",
        "URL.canParse('');",
    ],
    ("stylelint", "referee/static/css/base.css"): [
        'a::after { content: "x" / ""; }',
        "a { grid-template-rows: subgrid; }",
        "a { height: 100dvh; }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a { text-wrap: balance; }",
        "a { & b { color: red; } }",
        "@container (min-width: 1px) { a { color: red; } }",
        "@media (width > 1px) { a { color: red; } }",
    ],
}


@pytest.mark.parametrize("removal", LACKS.values(), ids=LACKS)
def test_a_play_is_judged_and_followed_without(phone, server, removal):
    phone.context.add_init_script(removal)
    key = server.match()["key"]
    server.api(f"/matches/{key}/entries", DEALT)
    phone.open(f"/m/{key}/ask/check")
    phone.cards("6c")
    phone.sees("6 + 4 + 3 = 13")
    phone.open(f"/m/{key}/follow")
    phone.tap("#key-2d")
    phone.sees("Bea lays down the 2 of denari")


def test_ticks_and_tappable_rows_need_no_alternative_text(phone, server):
    def unreadable(route):
        css = (ROOT / "referee/static/css" / route.request.url.split("/")[-1]).read_text("utf-8")
        route.fulfill(body=css.replace('" / "', '" unknown "'), content_type="text/css")

    phone.context.route("**/*.css", unreadable)
    phone.open("/guardia/check?guard=20&play=6c&table=6d&take=6d")
    taken = phone.page.locator("[data-zone=table] .card")
    assert "✓" in taken.evaluate("(card) => getComputedStyle(card, '::after').content")
    key = server.match()["key"]
    server.api(f"/matches/{key}/entries", {"id": "1", "type": "points", "points": [40, 41]})
    phone.open(f"/m/{key}")
    phone.page.touchscreen.tap(**phone.middle_of(".rounds tbody td:last-child"))
    expect(phone.page.locator("#amend")).to_be_visible()


@pytest.mark.parametrize(("linter", "name"), TOO_NEW)
def test_the_linters_refuse_what_is_too_new(linter, name):
    lines = TOO_NEW[linter, name]
    command = [f".lint/node_modules/.bin/{linter}", "--config", f".lint/{linter}.config.js"]
    report = subprocess.run(
        [*command, "--no-color", "--stdin", "--stdin-filename", name],
        input="\n".join(lines),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    said = report.stdout + report.stderr
    assert [line for number, line in enumerate(lines, 1) if f" {number}:" not in said] == [], said
