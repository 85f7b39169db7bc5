"""Prints each figure beside its baseline. Name parts to run only those: make bench ARGS=pages"""

import os
import platform
import sys

from tests.bench import (
    codes,
    crowd,
    evenings,
    growth,
    imports,
    pages,
    pocket,
    solver,
    taps,
    verdicts,
)

PARTS = {
    part.__name__.split(".")[-1]: part
    for part in (solver, verdicts, pages, taps, growth, evenings, imports, crowd, pocket, codes)
}

print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    for what, figure, baseline in PARTS[name].figures():
        print(f"{what:48} {figure:22} {baseline}", flush=True)
