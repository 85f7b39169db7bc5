"""The public Python surface, as griffe finds it. Run with a released commit, it records that one.

The records are committed so that the check needs no history: a clone may be shallow.
"""

import json
import subprocess
import sys
from tempfile import TemporaryDirectory

import griffe

from tests.support import ROOT

RELEASED = ROOT / "tests/released"
PUBLIC = (
    "referee.rules",
    "referee.match",
    "referee.store",
    "referee.web.app.create_app",
    "referee.cli.main",
)
# What may change without breaking a caller.
FREE = (
    griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE,
    griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT,
)
_UNRECORDED = {"docstring", "value", "annotation", "imports", "git_info", "source_link", "analysis"}


class _Unpacked(griffe.Extension):
    """griffe passes over `FORMAT, VERSION = ...`."""

    def on_module_members(self, *, node, mod, **_):
        targets = [each for line in node.body for each in getattr(line, "targets", ())]
        for name in (name.id for each in targets for name in getattr(each, "elts", ())):
            mod.set_member(name, griffe.Attribute(name, lineno=1))


def load(root):
    extensions = griffe.load_extensions(_Unpacked)
    return griffe.load(
        "referee", search_paths=[root], try_relative_path=False, extensions=extensions
    )


def releases():
    return [griffe.Module.from_json(file.read_text()) for file in sorted(RELEASED.glob("*.json"))]


def within(path, roots):
    return any(f"{path}.".startswith(f"{root}.") for root in roots)


def public(parent):
    """Everything public that is defined under `parent`, and what leads to it."""
    for member in parent.members.values():
        inside = within(member.path, PUBLIC) or any(within(root, [member.path]) for root in PUBLIC)
        hidden = member.name.startswith("_") and not member.is_special
        if inside and not hidden and not member.is_alias:
            yield member
            if not member.is_function:
                yield from public(member)


def breaks(old, new):
    found = griffe.find_breaking_changes(old, new)
    said = [f"{each.obj.path}: {each.kind.value}" for each in found if each.kind not in FREE]
    for was in public(old):  # griffe does not know that a named tuple's fields are parameters
        if was.is_class and "typing.NamedTuple" in was.bases:
            now = _find(new, was.path)
            if now is not None and _fields(now) != _fields(was):
                said.append(f"{was.path}: Fields were changed")
    return said


def additions(olds, new):
    """A released name that has moved, and is imported where it was, is no addition."""
    kept = (_find(new, was.path) for old in olds for was in public(old))
    known = {now.canonical_path for now in kept if now is not None}
    named = (each for each in public(new) if not each.is_module and not each.is_special)
    return [each.path for each in named if each.path not in known]


def _find(package, path):
    try:
        return package[path.removeprefix("referee.")]
    except KeyError:
        return None


def _fields(named_tuple):
    return [name for name, each in named_tuple.attributes.items() if "property" not in each.labels]


def record(commit):
    with TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", commit, "referee"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        package = load(folder)
    kept = {each.path for each in public(package)}
    for each in public(package):
        if each.is_class:  # in full, since the record has no imports
            each.bases = [base.canonical_path for base in each.bases]

    def pruned(found, path):
        found = {key: value for key, value in found.items() if key not in _UNRECORDED}
        if "filepath" in found:
            found["filepath"] = "referee" + found["filepath"].rpartition("/referee")[2]
        for parameter in found.get("parameters", ()):
            parameter["annotation"] = None
        if "returns" in found:
            found["returns"] = None
        found["members"] = {
            name: pruned(member, f"{path}.{name}")
            for name, member in found.get("members", {}).items()
            if f"{path}.{name}" in kept
        }
        return found

    whole = pruned(json.loads(package.as_json()), "referee")
    name = subprocess.check_output(["git", "rev-parse", "--short=7", commit], cwd=ROOT, text=True)
    (RELEASED / f"{name.strip()}.json").write_text(json.dumps(whole, separators=",:") + "\n")


if __name__ == "__main__":
    for commit in sys.argv[1:] or [file.stem for file in RELEASED.glob("*.json")]:
        record(commit)
