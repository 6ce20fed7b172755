"""A class's name tells a reader which class it is."""

import ast
from collections import defaultdict
from pathlib import Path

import ur_pi


def test_no_class_name_is_used_twice():
    source, homes = Path(ur_pi.__file__).parent, defaultdict(list)
    for file in source.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(source).as_posix())
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
