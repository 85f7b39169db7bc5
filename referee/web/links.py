"""Addresses that other phones can open."""

from collections.abc import Mapping
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlencode, urlsplit

import ifaddr
import segno
from flask import current_app, url_for
from markupsafe import Markup

from referee.forms.fields import as_text
from referee.forms.question import Question
from referee.games.view import GameView
from referee.rules.house import HouseRules
from referee.web.match import Match

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its interfaces, with the likeliest Wi-Fi one first."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Android may refuse to list them
        return []
    found = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def for_other_phones(endpoint: str, **values: Any) -> str:
    """The address in use, unless it is loopback and the server also listens on the Wi-Fi."""
    url = urlsplit(url_for(endpoint, _external=True, **values))
    on_the_wifi = current_app.config.get("EVERY_INTERFACE") and url.hostname in LOOPBACK
    if on_the_wifi and (addresses := lan_addresses()):
        url = url._replace(netloc=f"{addresses[0]}:{url.port or 80}")
    return url.geturl()


def app_url() -> str:
    return for_other_phones("home.page")


def page_url(key: str) -> str:
    return for_other_phones("match.scoreboard", key=key)


def question_url(
    view: GameView, name: str, match: Match | None = None, asked: Question | None = None
) -> str:
    facts = asked.handed_on() | ({} if match else as_query(asked.rules.changes())) if asked else {}
    handed: dict[str, Any] = {fact: text for fact, text in facts.items() if text}
    if match:
        return url_for("games.ask_in_match", key=match.key, name=name, **handed)
    return url_for("games.ask", game=view.name, name=name, **handed)


def public_url(question: Question, name: str) -> str:
    """Reproduces a verdict, house rules included, without giving away the match's key."""
    seats = {"players": question.sides} if "players" in question.fields else {}
    in_use = sorted(question.in_use, key=lambda field: field.name)
    typed = {field.name: field.typed for field in in_use if any(field.typed)}
    query = urlencode({**typed, **seats, **as_query(question.rules.changes())}, doseq=True)
    url = f"{for_other_phones('games.ask', game=question.game.name, name=name)}?{query}"
    if current_app.config.get("POCKET"):  # a static host has nothing below the app's folder
        return f"{app_url()}#/{url.removeprefix(app_url())}"
    return url


def rules_url(view: GameView, rules: HouseRules, anchor: str | None = None) -> str:
    """The rules page, with that table's own rules."""
    return url_for("games.rules", game=view.name, _anchor=anchor, **as_query(rules.changes()))


def as_query(rules: Mapping[str, int]) -> dict[str, Any]:
    return {name: as_text(value) for name, value in rules.items()}


def qr(url: str, quick: bool = False) -> Markup:
    """`quick` is for packed data, which needs no slow search for the best mask."""
    code = segno.make_qr(url, mask=2 if quick else None)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3))
