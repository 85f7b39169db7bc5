import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support import Server


@contextmanager
def serving(module="referee"):
    with (
        TemporaryDirectory() as data,
        Server(Path(data), command=(sys.executable, "-m", module)) as server,
    ):
        yield server


def fetch(server, path, headers=None):
    """The milliseconds that one request takes on a new connection."""
    start = perf_counter()
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        response.read()
    assert response.status == 200, path
    return 1000 * (perf_counter() - start)


def medians(requests, times):
    """Taken in turn, so that a busy moment on the machine falls on all alike."""
    rounds = [[fetch(*request) for request in requests] for _ in range(times)]
    return [median(each) for each in zip(*rounds, strict=True)]
