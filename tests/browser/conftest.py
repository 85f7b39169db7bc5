import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

from tests.browser.phone import Phone, launch
from tests.browser.webkit import WebKit
from tests.support import Server, referee


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Tests may kill it. Between restarts they share the throttle's 300 new matches."""
    yield shared_server
    if shared_server.process.poll() is not None:
        shared_server.start()


@pytest.fixture(scope="session")
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("no Xvfb on PATH")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    """A fresh WebKit, the engine of every browser on an iPhone."""
    driver = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"), None)
    if not (driver and browser):
        pytest.skip("no WebKitWebDriver with its MiniBrowser")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"}
    service = webdriver.WebKitGTKService(driver, env=environment)
    with webdriver.WebKitGTK(options=options, service=service) as session:
        yield WebKit(session)


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(driver):
    if not (browser := launch(driver)):
        pytest.skip("no Chromium on PATH, and none installed by Playwright")
    yield browser
    browser.close()


@pytest.fixture
def new_phone(chromium, server):
    phones = []

    def new_phone(**options):
        phones.append(Phone(chromium, server, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
        assert phone.faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    built = referee("pocket", folder := tmp_path_factory.mktemp("site"))
    assert float(built.stdout.split("downloads ")[1].split()[0]) < 9, built.stderr
    return folder
