"""Plants a seeded sample of Cosmic Ray's faults, one at a time, and says which go unnoticed."""

import argparse
import ast
import os
import resource
import shutil
import subprocess
import sys
from importlib.util import cache_from_source
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from tests.support import ROOT

# The quick tests of the first prefix that fits a module, the likeliest to fail first.
TESTS = {
    "rules/guardia": "rules/guardia/* rules/*possible* games/*guardia* games/*follow* games/*marks*"
    " games/*options* rules/*best*",
    "rules/fourcolour": "rules/fourcolour/* games/*fourcolour* games/*own_rules* */test_reading"
    " test_docs",
    "rules/cards": "rules/test_cards */test_reading",
    "rules/words": "rules/test_cards rules/fourcolour/test_faces */test_reading",
    "rules": "rules/test_* rules/*/test_marks rules/*/test_score games/*classic* games/*own_rules*"
    " evening/test_*",
    "evening": "evening/test_* web/test_history files/test_*",
    "files": "files/test_* evening/test_ledger evening/test_pa* store/test_*migration*",
    "match": "match/test_* web/*matches* files/test_* evening/test_* web/*one_result*",
}
LAYERS = ("rules", "match", "evening", "files")
CPU_SECONDS = 120


def mutants():
    operators = [get_operator(name) for name in sorted(operator_names())]
    operators = [operator() for operator in operators if not operator.arguments()]
    for path in sorted(p for name in LAYERS for p in ROOT.glob(f"referee/{name}/**/*.py")):
        nodes = list(ast_nodes(get_ast(path.read_text())))
        types = [
            ((hint.lineno, hint.col_offset), (hint.end_lineno, hint.end_col_offset))
            for node in ast.walk(ast.parse(path.read_text()))
            if (hint := getattr(node, "annotation", None) or getattr(node, "returns", None))
        ]
        for operator in operators:
            places = (start for node in nodes for start, _ in operator.mutation_positions(node))
            for occurrence, place in enumerate(places):
                if not any(start <= place < end for start, end in types):
                    yield path.relative_to(ROOT), operator, occurrence, place[0]


def pass_in(copy, module):
    patterns = next(TESTS[key] for key in TESTS if module.as_posix().startswith(f"referee/{key}"))
    files = [file for each in patterns.split() for file in sorted(copy.glob(f"tests/{each}.py"))]
    Path(cache_from_source(copy / module)).unlink(missing_ok=True)

    def limit():  # A fault may loop for ever. The clock would also stop a busy machine's good run.
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    command = [sys.executable, "-m", "pytest", "--exitfirst", "--assert=plain", *files]
    alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=copy, env=alone, capture_output=True, preexec_fn=limit)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=6)
    parser.add_argument("--size", type=int, default=120)
    asked = parser.parse_args()
    every = list(mutants())
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(ROOT, f"{folder}/copy", ignore=shutil.ignore_patterns(".*")))
        for prefix in TESTS:
            if not pass_in(copy, Path(f"referee/{prefix}.py")):
                sys.exit(f"The tests of {prefix} fail without any fault.")
        for module, operator, occurrence, line in Random(asked.seed).sample(every, asked.size):
            source = (copy / module).read_text()
            mutated = mutate_code(source, operator, occurrence)
            (copy / module).write_text(mutated)
            outcome = "MISSED " if pass_in(copy, module) else "noticed"
            (copy / module).write_text(source)
            print(outcome, f"{module}:{line}", mutated.splitlines()[line - 1].strip(), flush=True)
    print(f"{asked.size} of {len(every)} mutants")


if __name__ == "__main__":
    main()
