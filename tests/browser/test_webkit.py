from selenium.common.exceptions import NoSuchFrameException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def test_a_verdict_a_saved_deal_and_a_followed_play(webkit, server):
    wait = WebDriverWait(webkit, 30, 0.05, [StaleElementReferenceException, NoSuchFrameException])

    def tap(*selectors):
        for selector in selectors:
            wait.until(lambda _: webkit.find_element(By.CSS_SELECTOR, "html.ready"))
            webkit.execute_script("localStorage.removeItem('tapped')")
            webkit.find_element(By.CSS_SELECTOR, selector).click()

    def cards(codes):
        tap(*(f".deck [value='{code}']" for code in codes.split()))

    def sees(text, where):
        wait.until(lambda _: text in webkit.find_element(By.CSS_SELECTOR, where).text, text)

    webkit.get(f"{server.url}/guardia/check")
    cards("Rd Rc 6c 3d 4b 5s")
    sees("6 + 5 + 4 + 3 = 18", "#result")

    key = server.match()["key"]
    webkit.get(f"{server.url}/m/{key}/score")
    cards("7d Ac")
    sees("11 · 70", "#save")
    tap("#save")
    sees("Bea 70", "main")

    dealt = {"id": "1", "type": "deal", "guard": "Rd Rc", "table": "3d 4b"}
    server.api(f"/matches/{key}/entries", dealt)
    webkit.get(f"{server.url}/m/{key}/follow")
    tap("#key-2d")
    sees("lays down the 2 of denari", "main")
