import os

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from referee.web.app import create_app
from tests.evening import table
from tests.support import Server
from tests.tour import play_matches

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    Flask.jinja_options["bytecode_cache"] = FileSystemBytecodeCache(
        tmp_path_factory.mktemp("jinja")
    )


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path / "data")


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def other_phone(tmp_path):
    return table.phone(tmp_path / "other")


@pytest.fixture(scope="session")
def shared_client(tmp_path_factory):
    """For the many tests that store nothing, or do not mind what others have stored."""
    return create_app(tmp_path_factory.mktemp("data")).test_client()


@pytest.fixture(scope="session")
def ask(shared_client):
    def ask(route, language="en", **parameters):
        headers = {"Accept-Language": language}
        return shared_client.get(f"/api/v1/{route}", query_string=parameters, headers=headers)

    return ask


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "served") as running:
        yield running


@pytest.fixture(scope="session")
def played(shared_client):
    return play_matches(lambda path, body: shared_client.post(f"/api/v1{path}", json=body).json)
