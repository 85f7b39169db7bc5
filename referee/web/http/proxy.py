"""Running behind a proxy, at an address that the host names once."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from referee.store.database import Unusable


def published_at(url: str, flask: Flask) -> WSGIApplication:
    """Links use `url` whatever the request says, whether or not the proxy strips its path."""
    public = urlsplit(url)
    if public.scheme not in ("http", "https") or not public.netloc or not url.isascii():
        raise Unusable(f"{url} is not an address such as https://example.org/cards.")
    prefix, app, routes = public.path.rstrip("/"), flask.wsgi_app, flask.url_map.bind("")

    def within_the_app(path: str, method: str) -> str:
        """Under the prefix /scopa, /scopa/check is a page whose prefix has gone already."""
        rest = path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path
        return path if routes.test(path, method) and not routes.test(rest or "/", method) else rest

    def relocated(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ["PATH_INFO"]
        environ["PATH_INFO"] = within_the_app(path, environ["REQUEST_METHOD"])
        environ["SCRIPT_NAME"], environ["HTTP_HOST"] = prefix, public.netloc
        environ["wsgi.url_scheme"] = public.scheme
        return app(environ, start_response)

    return ProxyFix(relocated, x_for=1, x_proto=0)
