"""Addresses that other phones can open."""

import re
from collections.abc import Mapping
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlencode, urlsplit

import ifaddr
import segno
from flask import current_app, request, url_for
from markupsafe import Markup

from referee.forms.fields import as_text
from referee.forms.question import Question
from referee.games.view import GameView
from referee.rules.house import HouseRules
from referee.web.match import Match

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# VPNs, containers and virtual machines, as Linux, macOS and Windows name their adapters.
VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|virbr|veth|vmnet|vnic|vbox|lx[cd]|cni|podman)"
    r"|docker|virtual|vpn|tunnel|wireguard|wintun|tailscale|zerotier|nordlynx",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its interfaces, with the likeliest Wi-Fi one first."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Android may refuse to list them
        return []
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), str(address))
        for adapter in adapters
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    found.sort(key=lambda at: (at[0], not at[1].startswith("192.168."), at[1][:3] != "10."))
    return list(dict.fromkeys(address for _virtual, address in found))


def addresses() -> list[str]:
    """Where phones may find this server, first the one that links name. Behind a name, none."""
    found = lan_addresses() if current_app.config.get("EVERY_INTERFACE") else []
    in_use = urlsplit(request.host_url).hostname
    if in_use not in (*LOOPBACK, *found):
        return []
    return sorted(found, key=lambda at: (at != request.args.get("address"), at != in_use))


def for_other_phones(endpoint: str, **values: Any) -> str:
    url = urlsplit(url_for(endpoint, _external=True, **values))
    if found := addresses():
        url = url._replace(netloc=f"{found[0]}:{url.port or 80}")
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
