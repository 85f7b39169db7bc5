"""Writing the pocket edition as a static site."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import tarfile
from base64 import b64encode
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from jinja2 import Environment, FileSystemLoader

from referee.pocket.notices import notices_page
from referee.store.database import Unusable
from referee.web.app import PACKAGE, TEMPLATES
from referee.web.http import assets
from referee.web.pages.home import MANIFEST
from referee.wording.language import LANGUAGES, catalogue

# Snapshots are a private part of Pyodide: run the pocket tests before changing this.
PYODIDE = "pyodide@314.0.8"
PYODIDE_HASH = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S4"
    "1dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
DECODER = "qr@0.7.2"
DECODER_HASH = (
    "sha512-yovYRuacJBJkG9fWSwcB2bKZhr58c04DpOXguDU+rAA"
    "oJZdi6/J3DtlomkKqdd1MutIptIK+kigWmT7LKz8y7A=="
)
ONLY_FOR_A_SERVER = {"pip", "waitress"}
UNUSED = """_pyrepl/ _pydatetime _pydecimal _pyio bdb cProfile dbm/ doctest ftplib imaplib mailbox
    multiprocessing/ optparse pdb pickletools plistlib poplib profile pstats pydoc smtplib tomllib/
    trace.py unittest/ venv/ wave xmlrpc/ xml/dom/ encodings/cp0 encodings/cp4 encodings/cp7
    encodings/cp8 encodings/mac_ encodings/iso8859 sqlite_utils/cli
    tabulate/ werkzeug/debug/"""
NEEDED_ANYWAY = ("encodings/cp437",)
PART_BYTES = 512 * 1024  # what an interrupted download can lose
IN_THE_WORKER = (".html", "pocket.js", "passing.js", "qr/decode.js", "qr/index.js")
HERE = Path(__file__).parent

Files = dict[str, bytes]


def build(folder: Path) -> int:
    """Gives the size of the download."""
    pyodide, decoder = _from_npm(PYODIDE, PYODIDE_HASH), _from_npm(DECODER, DECODER_HASH)
    with ZipFile(BytesIO(pyodide["python_stdlib.zip"])) as whole:
        stdlib = {name: whole.read(name) for name in whole.namelist()}
    packed = {
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "python_stdlib.zip": _zipped(stdlib),
        "app.zip": _zipped(dict(_app())),
    }
    site: Files = {}
    files = {name: list(_parts(content, site)) for name, content in packed.items()}
    size = sum(map(len, site.values()))
    site |= {
        "pyodide.js": pyodide["pyodide.mjs"],  # not every host knows .mjs
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "keeping.js": (HERE / "keeping.js").read_bytes(),
        "pocket.js": (HERE / "page.js").read_bytes(),
        "passing.js": (HERE / "passing.js").read_bytes(),
        "qr/decode.js": decoder["decode.js"],
        "qr/index.js": decoder["index.js"],
        "worker.js": (HERE / "worker.js").read_bytes(),
        f"manifest/{assets.VERSION}.json": json.dumps(MANIFEST).encode(),
    }
    download = size + len(
        gzip.compress(b"".join(site[name] for name in site if name.endswith(".js")))
    )
    site["index.html"] = _start_page(download)
    site["404.html"] = (HERE / "404.html").read_bytes()
    site["notices.html"] = notices_page(pyodide, decoder, _required_by("referee"))
    for icon in ("img/icon.svg", "img/icon.png"):
        site[f"static/{assets.VERSION}/{icon}"] = assets.FILES[icon]
    facts = {
        "id": hashlib.sha256(b"".join(site.values())).hexdigest()[:12],
        "files": files,
        "size": size,
        "lock": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
        # Inside the worker's script, these outlast any cache.
        "texts": {name: site[name].decode() for name in site if name.endswith(IN_THE_WORKER)},
    }
    site["worker.js"] = f"const BUILD = {json.dumps(facts)};\n".encode() + site["worker.js"]
    try:
        for name, content in site.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Unusable(f"Cannot write to {folder}: {error.strerror}.") from error
    return download


def _from_npm(name: str, integrity: str) -> Files:
    if not (npm := shutil.which("npm")):
        raise Unusable("The pocket edition needs npm on PATH, to fetch Pyodide. Install Node.js.")
    with TemporaryDirectory() as folder:
        command = [npm, "pack", name, "--prefer-offline"]
        if subprocess.run(command, cwd=folder, capture_output=True).returncode:
            raise Unusable(f"npm could not fetch {name}. Check the connection.")
        package = next(Path(folder).glob("*.tgz")).read_bytes()
    if _integrity(package) != integrity:
        raise Unusable(f"What npm fetched is not the expected {name}: its hash differs.")
    with tarfile.open(fileobj=BytesIO(package)) as tar:
        files = ((member.name, tar.extractfile(member)) for member in tar)
        return {name.removeprefix("package/"): file.read() for name, file in files if file}


def _app() -> Iterator[tuple[str, bytes]]:
    """Laid out as a wheel installs it, beside the source of the libraries that it imports."""
    for inside, folder in (("referee", PACKAGE), ("referee/templates", TEMPLATES)):
        for path in folder.rglob("*.*"):
            if path.is_file() and path.suffix != ".pyc":
                yield f"{inside}/{path.relative_to(folder).as_posix()}", path.read_bytes()
    for library in _required_by("referee"):
        for file in distribution(library).files or ():
            if file.suffix == ".py" or "licen" in file.name.lower():
                yield file.as_posix(), file.read_binary()


def _required_by(name: str) -> set[str]:
    """Less what is conditional, which is for extras, Windows or an older Python."""
    needs = (need for need in distribution(name).requires or () if ";" not in need)
    direct = {re.split(r"[^\w-]", need)[0] for need in needs} - ONLY_FOR_A_SERVER
    return direct.union(*map(_required_by, direct))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Stored plainly, since compressing the whole does better than file by file."""
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name in sorted(files):
            if not name.startswith(tuple(UNUSED.split())) or name.startswith(NEEDED_ANYWAY):
                archive.writestr(ZipInfo(name), files[name])
    return packed.getvalue()


def _parts(content: bytes, site: Files) -> Iterator[dict[str, Any]]:
    """Compressed here, since not every host does it."""
    compressed = gzip.compress(content, compresslevel=7, mtime=0)
    for start in range(0, len(compressed), PART_BYTES):
        part = compressed[start : start + PART_BYTES]
        url = f"parts/{hashlib.sha256(part).hexdigest()[:16]}.bin"
        site[url] = part
        yield {"url": url, "size": len(part), "integrity": _integrity(part)}


def _integrity(content: bytes) -> str:
    return f"sha512-{b64encode(hashlib.sha512(content).digest()).decode()}"


def _start_page(download: int) -> bytes:
    template = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True).get_template(
        "pocket.html"
    )
    return template.render(
        languages={language: catalogue(language).gettext for language in LANGUAGES},
        script=(HERE / "start.js").read_text(encoding="utf-8"),
        icon=assets.FILES["img/icon.svg"].decode(),
        version=assets.VERSION,
        megabytes=round(download / 1e6),
    ).encode()
