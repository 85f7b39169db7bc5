"""The baseline: the real command and server, around a Flask app with one empty route."""

from flask import Flask

from referee import cli

app = Flask(__name__)
app.add_url_rule("/<path:anything>", view_func=lambda anything: "")
app.extensions["store"] = None  # which only a terminal's banner reads
cli.create_app = lambda *_: app
cli.main()
