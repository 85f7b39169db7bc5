"""Addresses that other phones can open."""

from ipaddress import IPv4Address

import ifaddr
from flask import url_for


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its interfaces, with the likeliest Wi-Fi one first."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Android may refuse to list them
        return []
    found = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def page_url(key: str) -> str:
    return url_for("match.scoreboard", key=key, _external=True)
