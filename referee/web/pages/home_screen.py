"""What a phone needs to put Referee on its home screen. Browsers use these on HTTPS only."""

from flask import Blueprint, Response, jsonify, render_template, url_for

from referee.web.http.assets import FILES, FOREVER, VERSION, asset

blueprint = Blueprint("home_screen", __name__)


@blueprint.get("/manifest/<version>.json")
def manifest(version: str) -> Response:
    response = jsonify(
        name="Referee",
        start_url=url_for("home.page"),
        scope=url_for("home.page"),
        display="standalone",
        background_color="#14432f",
        theme_color="#14432f",
        icons=[{"src": asset("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"}],
    )
    response.headers["Cache-Control"] = FOREVER
    return response


@blueprint.get("/worker.js")
def worker() -> Response:
    script = render_template("worker.js", version=VERSION, files=list(map(asset, FILES)))
    return Response(script, mimetype="text/javascript")
