"""One phone's codes are filmed into another's camera, with no host to be reached."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageFilter

from tests.browser.pocket import Host, Pocket, Profile

FRAME = 720
GET = "async (url) => (await fetch(url)).json()"


def film(phone, path, random):
    """Skewed and blurred, from the middle of the series, and with one code missed at first."""
    count, frames = phone._ready(".codes").locator("> span").count(), []
    for number in range(count):
        phone.page.evaluate(
            """(shown) => {
              for (let timer = 0; timer < 999; timer++) clearInterval(timer);
              const { children } = document.querySelector(".codes");
              [...children].forEach((code, n) => code.hidden = n !== shown);
            }""",
            number,
        )
        frames.append(Image.open(BytesIO(phone.page.locator(".codes").screenshot())).convert("RGB"))
    order = [(count // 2 + step) % count for step in range(3 * count) if step != 1]
    with path.open("wb") as video:
        for number in (number for number in order for _ in range(8)):
            width, height = frames[number].size
            corners = (0, 0, 0, height, width, height, width, 0)
            outwards = (-1, -1, -1, 1, 1, 1, 1, -1)
            quad = [
                at + way * random.uniform(20, 45) for at, way in zip(corners, outwards, strict=True)
            ]
            seen = frames[number].transform((FRAME, FRAME), Image.QUAD, quad, Image.BILINEAR)
            seen.filter(ImageFilter.GaussianBlur(0.9)).save(video, "JPEG", quality=80)
    return count


def evening(phone):
    key = phone.page.url.split("/m/")[1].split("/")[0].split("?")[0]
    return phone.page.evaluate(GET, f"{phone.origin}/api/v1/matches/{key}/evening")


def hand(phone, closer):
    phone.tap("#score")
    phone.choose(way="counts", closer=closer, meld_points=12, bonus_points=0)
    phone.save()


@pytest.fixture
def phones(chromium, driver, site, tmp_path):
    def phone(name):
        camera = f"--use-file-for-fake-video-capture={tmp_path / name}.mjpeg"
        fakes = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
        profile = Profile(driver, tmp_path / name, *fakes, camera)
        return Pocket(profile, host, device_scale_factor=2)

    with Host(site) as host:
        both = phone("ada"), phone("bea")
        for each in both:
            each.page.goto(host.url + "/", wait_until="commit")
        for each in both:
            each.page.locator("html.ready").wait_for(timeout=180_000)
    yield both
    for each in both:
        each.context.close()
        assert each.faults == []


def test_an_evening_is_passed_on_played_on_and_passed_back(phones, tmp_path):
    (ada, bea), random = phones, Random(0)

    def hand_over(giver, taker, camera):
        with giver.within(3):
            giver.tap("#share", "#pass-on")
        assert film(giver, tmp_path / f"{camera}.mjpeg", random) > 1
        taker.open("/")
        with taker.within(3):
            taker.tap(".menu summary", "#take-over", "#scan")
        taker.page.locator("#score").wait_for(timeout=90_000)

    ada.start("fourcolour", "Mai", "Lan", "Ken")
    for closer in (0, 1, 0):
        hand(ada, closer)
    ada.tap("#settle", ".due")
    ada.sees("paid", "#payments")
    ada.tap("#play-on")
    ada._ready("#score")

    bea.page.goto(f"{bea.origin}/#/take-over?from=camera#referee4.as-a-camera-app-reads-it")
    bea.sees("tap Scan")
    bea.page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => Promise.reject() }")
    bea.tap("#scan")
    bea.sees("cannot use the camera", "#alert")

    hand_over(ada, bea, "bea")
    assert evening(bea) == evening(ada)
    hand(bea, 2)
    hand_over(bea, ada, "ada")
    ada.sees_totals(6, -3, -3)
    assert evening(ada) == evening(bea)
    assert len(evening(ada)["paid"]) == 1
