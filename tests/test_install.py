import os
import shutil
import subprocess
import sys
from urllib.request import Request

import pytest

from tests.support import DIRECT, ROOT, Server, referee

SOURCES = ("pyproject.toml", "README.md", ".gitignore", "referee", "templates")


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, source):
    copy, scripts = tmp_path / "copy", tmp_path / "venv/bin"
    copy.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", copy)  # by way of the sdist
        wanted = next(copy.glob("dist/*.whl"))
    else:
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for step in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
            run("git", *step, cwd=copy)
        wanted = f"git+{copy.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", scripts.parent)
    pip = sys.executable, "-m", "pip", "--python", scripts / "python"
    run(*pip, "install", "--no-compile", wanted)
    shutil.rmtree(copy)

    with Server(tmp_path / "data", command=[scripts / "referee"], cwd=tmp_path) as server:
        assert "▀" in server.banner
        assert str(tmp_path / "data") in server.banner
        page = DIRECT.open(server.match()["url"]).read().decode()
        assert "Guardia to 251" in page
        italian = Request(server.url, headers={"Accept-Language": "it"})
        assert "Nuova partita" in DIRECT.open(italian).read().decode()

    if source == "wheel":
        assert "A phone downloads" in run(scripts / "referee", "pocket", tmp_path / "site")
        assert "Riprova" in (tmp_path / "site/index.html").read_text("utf-8")

    shutil.copy(ROOT / "wsgi.py", tmp_path)
    home = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home")}
    ask = "import wsgi; print(wsgi.app.test_client().get('/').text)"
    assert "New match" in run(scripts / "python", "-c", ask, cwd=tmp_path, env=home)
    assert list((tmp_path / "home").rglob("referee.db"))
    run(scripts / "python", "-c", ask, cwd=tmp_path, env=home | {"REFEREE_DATA": "named"})
    assert (tmp_path / "named/referee.db").exists()


def test_what_stops_a_start_is_explained_in_one_line(server, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "referee.db").write_text("These are not the bytes of a database. " * 99)
    for options, words in (
        (["--port", str(server.port), "--data", server.data], "Address already in use"),
        (["--port", "99999", "--data", server.data], "port must be"),
        (["--port", "0", "--data", tmp_path / "file/data"], "Cannot keep matches in"),
        (["--port", "0", "--data", tmp_path], "not a database"),
        (["--port", "0", "--data", server.data, "--url", "example.org"], "not an address"),
    ):
        refused = referee("--host", "127.0.0.1", *options)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert words in refused.stderr
