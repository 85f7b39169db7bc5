"""Brings every catalogue in line with a template of the messages: see `make translations`."""

import re
import sys

import polib

from referee.wording.language import CATALOGUES


def merged(path, template):
    catalogue = polib.pofile(path, wrapwidth=0)
    catalogue.merge(polib.pofile(template))
    catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
    # Merging assumes the two forms of English.
    forms = range(int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1]))
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {form: entry.msgstr_plural.get(form, "") for form in forms}
    return catalogue


if __name__ == "__main__":
    for path in CATALOGUES.glob("*.po"):
        catalogue = merged(path, sys.argv[1])
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")
