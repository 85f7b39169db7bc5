"""A phone with WebKit. Selenium holds on to elements, so each try finds its element afresh."""

from functools import partial

from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait

CONTROL = """
localStorage.removeItem("tapped"); // a script's taps are never double
return document.querySelector(`html.ready body:not(.leaving) ${arguments[0]}`);
"""


class WebKit:
    def __init__(self, session):
        self.session, self.seconds_to_wait = session, 30

    def open(self, url):
        self.session.get(url)

    def _wait(self, through=WebDriverException):
        return WebDriverWait(self.session, self.seconds_to_wait, 0.05, [through])

    def _click(self, selector, _):
        self._wait().until(lambda page: page.execute_script(CONTROL, selector), selector).click()
        return True

    def tap(self, *selectors):
        # A verdict may redraw the control. WebKit then refuses the click, so none is doubled.
        for selector in selectors:
            self._wait(through=StaleElementReferenceException).until(partial(self._click, selector))

    def cards(self, cards):
        self.tap(*(f".deck [value='{card}']" for card in cards.split()))

    def sees_total(self, side, total):
        where = By.CSS_SELECTOR, f".side-{side} .total"
        self._wait().until(lambda page: page.find_element(*where).text == str(total), total)

    def sees(self, text, where="main"):
        self._wait().until(text_to_be_present_in_element((By.CSS_SELECTOR, where), text), text)
