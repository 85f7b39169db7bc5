import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, launch


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if not browser:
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
