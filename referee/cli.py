"""The `referee` command."""

import argparse
import logging
import os
import signal
import socket
import sys
from io import StringIO, TextIOWrapper
from pathlib import Path
from typing import Any

import segno
from waitress.server import create_server

from referee.games import RULES
from referee.match import limits
from referee.store.database import Unusable, back_up, require_database
from referee.store.store import Store
from referee.web.app import create_app, data_folder
from referee.web.http.throttle import IMPORTS_IN_LINE
from referee.web.links import lan_addresses
from referee.wording.cards import by_name
from referee.wording.figures import local_time

DEFAULT_PORT = 8251
EVERY_INTERFACE = "0.0.0.0"
PHONES, OTHER_OPEN_FILES, THREADS = 900, 64, IMPORTS_IN_LINE + 3
WHITE_ON_BLACK, USUAL_COLOURS = "\x1b[97;40m", "\x1b[0m"
KEEPERS_WARNING = "The keeper's link opens every evening, to change or delete. Keep it from guests:"
SERVER_SETTINGS: dict[str, Any] = {
    "threads": THREADS,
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
    serve.set_defaults(run=_serve)
    keeper = commands.add_parser("keeper", help="show the link that opens every evening")
    keeper.add_argument("--new", action="store_true", help="replace it, and shut out its users")
    keeper.set_defaults(run=_keeper)
    public = os.environ.get("REFEREE_URL")
    for command in (serve, keeper):
        command.add_argument("--host", default=EVERY_INTERFACE, help="default: every interface")
        command.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
        command.add_argument("--url", default=public, help="the public address, behind a proxy")
    backup = commands.add_parser("backup", help="copy the database, even while the app runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(run=_backup)
    matches = commands.add_parser("matches", help="list every match, to recover a lost link")
    matches.set_defaults(run=_matches)
    for command in commands.choices.values():
        command.add_argument("--data", type=Path, metavar="DIR", help="the data folder")
    pocket = commands.add_parser("pocket", help="write the app as a site that needs no server")
    pocket.add_argument("folder", type=Path, metavar="DIR")
    pocket.set_defaults(run=_pocket)
    return parser


def _serve(arguments: argparse.Namespace) -> None:
    listener = _listen(arguments.host, arguments.port)
    app = create_app(arguments.data, arguments.url)
    app.config["EVERY_INTERFACE"] = arguments.host == EVERY_INTERFACE and not arguments.url
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    # Waitress would report a full house at every connection that closes.
    logging.getLogger("waitress").addFilter(lambda log: "connection limit" not in log.getMessage())
    if (phones := _connection_limit()) < PHONES:
        print(f"This machine's limit on open files lets {phones} phones connect at once.")
    server = create_server(
        app,
        sockets=[listener],
        connection_limit=phones,
        clear_untrusted_proxy_headers=not arguments.url,
        **SERVER_SETTINGS,
    )
    _announce(listener, app.extensions["store"], data_folder(arguments.data), arguments.url)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server.run()


def _keeper(arguments: argparse.Namespace) -> None:
    require_database(folder := data_folder(arguments.data))
    store = Store(folder, RULES)
    if arguments.new:
        store.new_keeper_secret()
        print("The old link no longer works, and the browsers that used it are shut out.")
    urls = [arguments.url] if arguments.url else _urls(arguments.host, arguments.port)
    first, *others = (_keepers_link(store, url) for url in urls)
    print(f"{KEEPERS_WARNING}\n{first}")
    _print_code(first)
    for link in others:
        print("Also at", link)


def _backup(arguments: argparse.Namespace) -> None:
    back_up(data_folder(arguments.data), arguments.file)
    print(f"Backed up to {arguments.file}")


def _matches(arguments: argparse.Namespace) -> None:
    folder = data_folder(arguments.data)
    require_database(folder)
    store = Store(folder, RULES)
    print("Add a path to the address that the server prints.")
    for visit in reversed(store.visits(None).by_day()):
        evening = store.evenings.at(visit.row)
        for stored in evening.live:
            match = stored.summary
            score = by_name(evening.sides(match), match.totals) + " (damaged)" * match.damaged
            print(f"{local_time(match.started).date()}  {match.game}  {score}")
            print(f"  keep score /m/{stored.key}  watch /m/{stored.watch_key}")


def _pocket(arguments: argparse.Namespace) -> None:
    from referee.pocket.build import build  # a server loads none of it

    size = build(arguments.folder)
    print(f"Put {arguments.folder} on any HTTPS host. A phone downloads {size / 1e6:.1f} MB, once.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).split(" (while")[0]
        sys.exit(f"Cannot listen on {host} port {port}: {cause}. Try another --port or --host.")


def _connection_limit() -> int:
    """Every open phone holds a connection, and each connection counts as an open file."""
    if sys.platform == "win32":
        return 500  # it has no poll(), and its select() stops at 512
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = PHONES + OTHER_OPEN_FILES
    if 0 <= soft < wanted:  # no limit is negative
        soft = hard if 0 <= hard < wanted else wanted
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    return max(soft - OTHER_OPEN_FILES, THREADS) if 0 <= soft < wanted else PHONES


def _announce(listener: socket.socket, store: Store, data: Path, public: str | None) -> None:
    urls = _urls(*listener.getsockname()[:2])
    urls = [public, *urls] if public else urls
    print(f"Referee is ready at {urls[0]}")
    _print_code(urls[0])
    if urls[1:]:
        print("Behind the proxy:" if public else "Also at", ", ".join(urls[1:]))
    if sys.stdout.isatty():  # never into a log, and not as a code that a guest might scan
        print(f"{KEEPERS_WARNING}\n{_keepers_link(store, urls[0])}")
    print("`referee keeper` shows a code that brings every evening back to a phone.")
    print(f"Matches are kept in {data}")
    print("Press Ctrl+C to stop.", flush=True)


def _urls(host: str, port: int) -> list[str]:
    hosts = [*lan_addresses(), "127.0.0.1"] if host == EVERY_INTERFACE else [host]
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/" for host in hosts]


def _keepers_link(store: Store, url: str) -> str:
    return f"{url.rstrip('/')}/keeper/{store.keeper_secret or store.new_keeper_secret()}"


def _print_code(url: str) -> None:
    segno.make_qr(url).terminal(code := StringIO(), compact=True, border=2)
    for row in code.getvalue().splitlines():
        print(WHITE_ON_BLACK + row + USUAL_COLOURS)  # or a light terminal would invert it
