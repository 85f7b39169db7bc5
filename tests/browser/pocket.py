"""A static host for the pocket edition, and a phone whose browser can be restarted."""

import os
import ssl
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from signal import SIGKILL

from playwright.sync_api import expect

from tests.browser.phone import FLAGS, Phone, executable

PATH = "/some/cards"
PATIENCE = 180_000  # an install compiles the whole app


class Host(ThreadingHTTPServer):
    """Serves `site` under PATH. It hangs up on any address for which `cut` is true."""

    def __init__(self, site, certificate=None):
        super().__init__(("127.0.0.1", 0), partial(Files, self))
        self.site, self.port, self.served, self.cut = site, self.server_port, [], lambda path: False
        self.portal = lambda path: False  # where a Wi-Fi's sign-in page answers instead
        self.url = (
            f"{'https://table.test' if certificate else 'http://127.0.0.1'}:{self.port}{PATH}"
        )
        if certificate:
            certificate.configure_cert(secure := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
            self.socket = secure.wrap_socket(
                self.socket, server_side=True, do_handshake_on_connect=False
            )
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()

    def handle_error(self, *_):
        pass


class Files(SimpleHTTPRequestHandler):
    def __init__(self, host, *request):
        super().__init__(*request, directory=host.site)

    def do_GET(self):
        self.path = self.path.removeprefix(PATH) if self.path.startswith(PATH) else "/nowhere"
        del self.headers["If-Modified-Since"]  # two builds may be made in one second
        if self.server.portal(self.path):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Sign in</h1>")
        elif not self.server.cut(self.path):
            self.server.served.append(self.path)
            super().do_GET()

    def send_error(self, code, *_):
        """As GitHub Pages does."""
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write((self.server.site / "404.html").read_bytes())

    def log_message(self, *_):
        pass


class Profile:
    """Stands in for a browser, and keeps its storage in a folder."""

    def __init__(self, playwright, folder, *flags):
        self.playwright, self.folder, self.flags = playwright, folder, flags

    def new_context(self, **options):
        flags = [*FLAGS, *self.flags, "--ignore-certificate-errors"]
        return self.playwright.chromium.launch_persistent_context(
            self.folder, executable_path=executable(self.playwright), args=flags, **options
        )


class Pocket(Phone):
    def __init__(self, profile, host, **options):
        super().__init__(profile, host, **options)
        self.origin, self._again = host.url, partial(self.__init__, profile, host, **options)
        vars(self).pop("devtools", None)  # of the browser before a restart

    def open(self, path):
        """Past the page that shows while it installs or wakes."""
        self.page.goto(self.origin + path, wait_until="commit")
        self.page.locator("html.ready").wait_for(timeout=PATIENCE)

    def is_told(self, words):
        """By the start page, which then always offers another try."""
        expect(self.page.locator("main[lang=en]").get_by_text(words)).to_be_visible(
            timeout=PATIENCE
        )
        expect(self.page.get_by_role("button", name="Try again")).to_be_visible()

    def try_again(self):
        self.page.get_by_role("button", name="Try again").tap()

    def lose_the_caches(self):
        self.page.evaluate(
            "async () => { for (const n of await caches.keys()) await caches.delete(n) }"
        )

    def close_and_reopen(self):
        self.context.close()
        self._again()

    def restart(self):
        """The browser is killed, with no chance to tidy up."""
        assert self.faults == []
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        with self.context.expect_event("close"):
            os.kill(
                next(p["id"] for p in processes["processInfo"] if p["type"] == "browser"), SIGKILL
            )
        self._again()

    def stop_the_worker(self):
        self.devtools.send("ServiceWorker.enable")
        self.devtools.send("ServiceWorker.stopAllWorkers")
        self.devtools.send("ServiceWorker.disable")
