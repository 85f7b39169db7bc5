"""The app, for any WSGI server. REFEREE_DATA names the data folder."""

from referee.web.app import create_app

app = create_app()
