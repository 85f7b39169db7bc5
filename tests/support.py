import json
from pathlib import Path

ROOT = Path(__file__).parent.parent


def cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
