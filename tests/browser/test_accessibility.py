from playwright.sync_api import expect


def test_the_referee_works_by_keyboard_and_announces_its_verdict(phone):
    phone.open("/guardia/check?guard=Rd+Rc&table=6d")
    phone.page.focus("[data-zone=play] .zone-name")
    phone.page.keyboard.press("Enter")
    for _ in range(60):
        phone.page.keyboard.press("Tab")
        if phone.page.evaluate("document.activeElement.ariaLabel") == "6 of coppe":
            break
    phone.page.keyboard.press("Space")
    phone.sees("The 6 makes a scopa", "#result[role=status]")
    phone.page.focus("[data-zone=table] .card")
    phone.page.keyboard.press("Enter")
    phone.sees("must do so", "#result[role=status]")
    expect(phone.page.locator("[data-zone=table] .card")).to_be_focused()


def test_the_text_size_is_chosen_once_and_can_be_given_back_to_the_phone(phone):
    for choice, size, digits in ((2, "24px", "30px"), (3, "32px", "34px"), (1, "16px", "20px")):
        phone.open("/preferences")
        phone.tap(f"#text a:nth-child({choice})")
        expect(phone.page.locator("body")).to_have_css("font-size", size)
        phone.open("/guardia/score?way=points")
        expect(phone.page.locator(".keypad button").first).to_have_css("font-size", digits)


def test_the_phones_own_large_text_is_followed_and_only_then_costs_a_download(phone):
    fetched = []
    phone.page.on("request", lambda request: fetched.append(request.url))
    phone.open("/guardia/score?way=points")
    assert not [url for url in fetched if url.endswith("large.css")]
    settings = phone.context.new_cdp_session(phone.page)
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    phone.open("/guardia/score?way=points")
    expect(phone.page.locator(".keypad button").first).to_have_css("font-size", "30px")
