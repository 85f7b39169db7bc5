"""The `referee` command."""

import argparse
import ctypes
import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import segno
from waitress.server import create_server

from referee.match import limits
from referee.match.tally import Tally
from referee.store.database import Unusable, back_up, require_database
from referee.store.matches import Store
from referee.web.app import create_app, data_folder
from referee.web.games import GAMES
from referee.web.links import lan_addresses
from referee.web.wording.cards import by_name

DEFAULT_PORT = 8251
EVERY_INTERFACE = "0.0.0.0"
M_ARENA_MAX = -8  # from glibc's malloc.h
SERVER_SETTINGS: dict[str, Any] = {
    # Every open phone holds a connection. Windows has no poll(), and its select() stops at 512.
    "connection_limit": 500 if sys.platform == "win32" else 900,
    "asyncore_use_poll": True,
    "channel_timeout": 30,
    # Well above the app's own limit, so that the app is the one to explain a refusal.
    "max_request_body_size": 4 * limits.FILE_BYTES,
}


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for names and QR codes on an old console
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    arguments = _parser().parse_args(words)
    try:
        arguments.run(arguments)
    except Unusable as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="referee", description="A referee for card games.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serve = commands.add_parser("serve", help="start the app (the default)")
    serve.add_argument("--host", default=EVERY_INTERFACE, help="default: every interface")
    serve.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument(
        "--url", default=os.environ.get("REFEREE_URL"), help="the public address, behind a proxy"
    )
    serve.set_defaults(run=_serve)
    backup = commands.add_parser("backup", help="copy the database, even while the app runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=_backup)
    matches = commands.add_parser("matches", help="list every match, to recover a lost link")
    matches.set_defaults(run=_matches)
    for command in commands.choices.values():
        command.add_argument("--data", type=Path, metavar="DIR", help="the data folder")
    return parser


def _serve(arguments: argparse.Namespace) -> None:
    listener = _listen(arguments.host, arguments.port)
    _share_one_heap()
    app = create_app(arguments.data, arguments.url)
    app.config["EVERY_INTERFACE"] = arguments.host == EVERY_INTERFACE
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    server = create_server(
        app,
        sockets=[listener],
        clear_untrusted_proxy_headers=not arguments.url,
        **SERVER_SETTINGS,
    )
    _announce(listener, data_folder(arguments.data), arguments.url)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server.run()


def _backup(arguments: argparse.Namespace) -> None:
    back_up(data_folder(arguments.data), arguments.file)
    print(f"Backed up to {arguments.file}")


def _matches(arguments: argparse.Namespace) -> None:
    folder = data_folder(arguments.data)
    require_database(folder)
    store = Store(folder)
    print("Add a path to the address that the server prints.")
    for stored in store.everything():
        tally = Tally(GAMES[stored.setup.game].game, stored.setup, store.entries(stored.id))
        score = by_name(tally.side_names, tally.totals)
        print(f"{stored.setup.started[:10]}  {stored.setup.game}  {score}")
        print(f"  keep score /m/{stored.key}  watch /m/{stored.watch_key}")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).split(" (while")[0]
        sys.exit(f"Cannot listen on {host} port {port}: {cause}. Try another --port or --host.")


def _share_one_heap() -> None:
    """glibc gives each thread its own, and each then holds on to the most that it ever needed."""
    if sys.platform == "linux":
        with suppress(AttributeError, OSError):  # another C library
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _announce(listener: socket.socket, data: Path, public: str | None) -> None:
    host, port = listener.getsockname()[:2]
    hosts = [*lan_addresses(), "127.0.0.1"] if host == EVERY_INTERFACE else [host]
    urls = [f"http://{f'[{host}]' if ':' in host else host}:{port}/" for host in hosts]
    urls = [public, *urls] if public else urls
    print(f"Referee is ready at {urls[0]}")
    segno.make_qr(urls[0]).terminal(compact=True, border=2)
    if urls[1:]:
        print("Behind the proxy:" if public else "Also at", ", ".join(urls[1:]))
    print(f"Matches are kept in {data}")
    print("Press Ctrl+C to stop.", flush=True)
