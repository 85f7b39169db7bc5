"""A page's forms, as a browser without JavaScript would send them."""

from html.parser import HTMLParser


def posted_forms(page):
    """The action and the fields of each form that posts."""
    forms = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            has = dict(attributes)
            if tag == "form":
                forms.append((has.get("method"), has.get("action"), []))
            elif tag == "input" and ("checked" in has or has.get("type") in (None, "hidden")):
                forms[-1][2].append((has["name"], has.get("value", "")))

    Reader().feed(page)
    return [(action, fields) for method, action, fields in forms if method == "post"]
