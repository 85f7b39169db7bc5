"""What a phone needs to put Referee on its home screen. Browsers use these on HTTPS only."""

from flask import Blueprint, Response, jsonify, render_template

from referee.web.http.assets import FILES, FOREVER, VERSION, asset

blueprint = Blueprint("home_screen", __name__)

# Its addresses are relative, so that it also serves as a file under any path.
MANIFEST = {
    "name": "Referee",
    "start_url": "../",
    "scope": "../",
    "display": "standalone",
    "background_color": "#14432f",
    "theme_color": "#14432f",
    "icons": [
        {"src": f"../static/{VERSION}/img/icon.svg", "sizes": "any", "type": "image/svg+xml"}
    ],
}


@blueprint.get("/manifest/<version>.json")
def manifest(version: str) -> Response:
    response = jsonify(MANIFEST)
    response.headers["Cache-Control"] = FOREVER
    return response


@blueprint.get("/worker.js")
def worker() -> Response:
    script = render_template("worker.js", version=VERSION, files=list(map(asset, FILES)))
    return Response(script, mimetype="text/javascript")
