import re

from tests.support import referee


def test_the_match_goes_on_after_the_server_gets_a_new_address(new_phone, server):
    phone, guest = new_phone(), new_phone(host="moved.localhost")
    phone.start("scopa", "Kim", "Lou")
    phone.tap("#score")
    phone.type_points(3, 1)
    phone.save()
    phone.sees_totals(3, 1)

    server.kill()
    server.start()
    phone.origin = guest.origin
    phone.open("/history")
    phone.tap("#lost")
    phone.sees("referee keeper")
    address = ["--host", "moved.localhost", "--port", str(server.port)]
    printed = referee("keeper", "--data", server.data, *address).stdout
    phone.page.goto(re.search(r"http://\S+", printed)[0])
    assert "keeper" not in phone.page.evaluate("location.href + document.referrer")
    phone.tap("#evenings a:has-text('Kim')", "#score")
    phone.type_points(2, 2)
    phone.save()
    phone.sees_totals(5, 3)

    phone.tap("#share")
    guest.page.goto(phone.page.get_attribute("#watch a", "href"))
    guest.sees_totals(5, 3)
    guest.sees("keeper’s link", "#lost")
    phone.tap("#to-keeper")
    guest.page.goto(phone.page.get_attribute("#keeper a", "href"))
    guest.tap("#evenings a:has-text('Kim')")
    guest.sees("Score", "#score")
