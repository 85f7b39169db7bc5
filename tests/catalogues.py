"""Brings every catalogue in line with a template of the messages: see `make translations`."""

import sys

import polib

from referee.wording.language import CATALOGUES

for path in CATALOGUES.glob("*.po"):
    catalogue = polib.pofile(path, wrapwidth=0)
    catalogue.merge(polib.pofile(sys.argv[1]))
    catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
    catalogue.save()
    print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")
