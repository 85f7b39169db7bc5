import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

ROOT = Path(__file__).parent.parent
DIRECT = build_opener(ProxyHandler({}))


def cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


class Server:
    """The real command, on loopback and a free port."""

    def __init__(self, data, *options, command=(sys.executable, "-m", "referee"), **popen):
        self.data, self.port = data, 0
        self.command = [*command, "serve", "--host", "127.0.0.1", "--data", data, *options]
        self.popen = {"cwd": ROOT, "stdout": subprocess.PIPE, "encoding": "utf-8", **popen}
        self.start()

    def start(self):
        self.process = subprocess.Popen([*self.command, "--port", str(self.port)], **self.popen)
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                break
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.banner)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def api(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/v1{path}", data, {"Content-Type": "application/json"})
        try:
            with DIRECT.open(request, timeout=60) as response:
                return response.status, json.load(response)
        except HTTPError as refusal:
            return refusal.code, json.load(refusal)

    def match(self, game="guardia", players=("Ada", "Bea"), **more):
        return self.api("/matches", {"game": game, "players": players, **more})[1]


class Match:
    """A match through the API of a test client."""

    def __init__(self, client, game="guardia", players=("Ada", "Bea"), **more):
        self.client = client
        made = client.post("/api/v1/matches", json={"game": game, "players": players, **more})
        assert made.status_code == 201, made.json
        self.key, self.watch_key = made.json["key"], made.json["watch_key"]
        self.api, self.page = f"/api/v1/matches/{self.key}", f"/m/{self.key}"

    @property
    def state(self):
        return self.client.get(self.api).json

    def send(self, type, **fields):
        entry = {"id": uuid4().hex, "type": type, **fields}
        return self.client.post(f"{self.api}/entries", json=entry)

    def add(self, type, **fields):
        response = self.send(type, **fields)
        assert response.status_code == 201, response.json
        return response.json


def unordered(answer, keys):
    return {
        key: sorted(answer[key]) if key in ("reasons", "can_take", "depends_on") else answer[key]
        for key in keys
    }


def refusal(response):
    error = response.json["error"]
    return response.status_code, error["code"], error["field"]


def csrf_token(client, page):
    return re.search(r'name="csrf_token" value="([^"]+)"', client.get(page).text)[1]


def session_cookie(client):
    app = client.application
    return client.get_cookie(app.session_interface.get_cookie_name(app))


def referee(*arguments):
    command = [sys.executable, "-m", "referee", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=60)
