"""The home page, language and look, and what a phone needs to put Referee on its home screen."""

from itertools import chain

from flask import (
    Blueprint,
    Response,
    abort,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from referee.web import session
from referee.web.http.assets import FILES, FOREVER, VERSION, asset
from referee.web.http.safety import set_cookie
from referee.web.screens import came_from
from referee.wording.language import LANGUAGES

blueprint = Blueprint("home", __name__)

EVENINGS_CONSIDERED = 5


@blueprint.get("/")
def page() -> ResponseReturnValue:
    visits = session.visits()
    recent = [each for each in session.evenings(visits.latest(EVENINGS_CONSIDERED)) if each.matches]
    playing = (each for each in recent if each.is_tonight and not each.newest.summary.over)
    evening = next(chain(playing, recent), None)
    owing = next(session.evenings(visits.in_debt()), None)
    return render_template("home.html", evening=evening, owing=owing)


PREFERENCES = {
    "language": tuple(LANGUAGES),
    "theme": ("light", "dark", "phone"),
    "text": ("150", "200", "phone"),
    "faces": ("chinese", "western"),
    "suits": ("italian", "french"),
    "gone": ("hidden", "shown"),  # the captured cards of a followed deal
}


@blueprint.get("/preferences")
def preferences() -> ResponseReturnValue:
    back = came_from()
    return render_template("preferences.html", back=None if back == request.url else back)


@blueprint.get("/prefer/<name>/<value>")
def prefer(name: str, value: str) -> ResponseReturnValue:
    if value not in PREFERENCES.get(name, ()):
        abort(404)
    response = redirect(came_from() or url_for("home.page"))
    set_cookie(response, name, value)
    return response


# Its addresses are relative, so that it also serves as a file under any path.
MANIFEST = {
    "name": "Referee",
    "start_url": "../",
    "scope": "../",
    "display": "standalone",
    "background_color": "#14432f",
    "theme_color": "#14432f",
    "icons": [
        {"src": f"../static/{VERSION}/img/icon.svg", "sizes": "any", "type": "image/svg+xml"},
        {"src": f"../static/{VERSION}/img/icon.png", "sizes": "180x180", "type": "image/png"},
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
