"""The page that names what the pocket edition carries of others' work, and on what terms."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from referee.web.app import TEMPLATES

RUNTIME = Path(__file__).with_suffix(".toml")
LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|licen[cs]e|copying|notice)", re.IGNORECASE)

Part = dict[str, str]


def notices_page(
    pyodide: dict[str, bytes], decoder: dict[str, bytes], libraries: Iterable[str]
) -> bytes:
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    environment.filters["unwrapped"] = _unwrapped
    parts = {part["name"].lower(): part for part in map(_library, libraries)}
    about = json.loads(decoder["package.json"])
    parts["qr"] = {"name": f"qr {about['version']}", "notice": decoder["LICENSE-MIT"].decode()}
    return (
        environment.get_template("notices.html")
        .render(runtime=_runtime(pyodide), libraries=[parts[name] for name in sorted(parts)])
        .encode()
    )


def _runtime(pyodide: dict[str, bytes]) -> Iterator[Part]:
    built = json.loads(pyodide["pyodide-lock.json"])["info"]
    versions = {
        "pyodide": json.loads(pyodide["package.json"])["version"],
        "python": built["python"],
        "emscripten": built["platform"].removeprefix("emscripten_").replace("_", "."),
    }
    kept = tomllib.loads(RUNTIME.read_text(encoding="utf-8"))
    for part in kept["parts"]:
        part |= {key: part[key].format_map(versions) for key in ("name", "source")}
        if part["licence"] == "MIT":
            part["notice"] += "\n" + kept["mit"]
        yield part


def _library(name: str) -> Part:
    library = distribution(name)
    files = (file for file in library.files or () if LICENCE_FILE.search(file.as_posix()))
    texts = (file.read_text("utf-8") for file in files if not file.name.startswith("AUTHORS"))
    return {
        "name": f"{library.name} {library.version}",
        "notice": "\n\n".join(texts),
    }


def _unwrapped(text: str) -> str:
    """Licences come in lines of 80 columns, which a phone would break a second time."""
    text = re.sub(r"(?m)^[ \t]+|^[-=]{4,}$", "", text)
    return re.sub(r"(?<=.{45})\n(?!\n|Copyright|[*-] |\d\. )", " ", text).strip()
