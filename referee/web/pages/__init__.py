"""One module for each screen. Each works without JavaScript, which only makes it quicker."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Blueprint


def blueprints() -> list[Blueprint]:
    return [import_module(f"{__name__}.{page.name}").blueprint for page in iter_modules(__path__)]
