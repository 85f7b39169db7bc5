"""Static files under an address that changes with their content, and compression."""

import gzip
import mimetypes
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, request, url_for

FOLDER = Path(__file__).parents[2] / "static"
FILES = {
    path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in sorted(FOLDER.glob("*/*.*"))
}
VERSION = sha256(repr(FILES).encode()).hexdigest()[:8]
FOREVER = "public, max-age=31536000, immutable"
SMALLEST_WORTH_COMPRESSING = 600

# Windows takes these from its registry, which often has them wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def install(app: Flask) -> None:
    app.add_url_rule("/static/<version>/<path:name>", "static", serve)
    app.add_template_global(asset)
    app.jinja_env.globals["asset_version"] = VERSION
    app.after_request(_compress)


def asset(name: str) -> str:
    return url_for("static", version=VERSION, name=name)


def serve(version: str, name: str) -> Response:
    if name not in FILES:
        abort(404)
    response = Response(FILES[name], mimetype=mimetypes.guess_type(name)[0])
    if version == VERSION:
        response.headers["Cache-Control"] = FOREVER
    return response


def _compress(response: Response) -> Response:
    if (response.content_length or 0) >= SMALLEST_WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), compresslevel=6))
            response.content_encoding = "gzip"
    return response
