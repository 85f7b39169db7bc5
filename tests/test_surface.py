"""Every released name can still be imported, and called as it could be then.

`surface.txt` has a line for each: add to it at a release, and never change one.
"""

import inspect
from pkgutil import resolve_name

from tests.support import ROOT


def test_released_names_and_parameters_stay():
    for line in (ROOT / "tests/surface.txt").read_text().splitlines():
        module, name, *released = line.split()
        found = resolve_name(f"{module}:{name}")
        if released:
            now = list(inspect.signature(found).parameters.values())
            kept, added = now[: len(released)], now[len(released) :]
            assert [each.name + "=" * (each.default is not each.empty) for each in kept] == released
            assert all(each.default is not each.empty for each in added), line
