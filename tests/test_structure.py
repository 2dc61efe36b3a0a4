"""Rules that keep the package readable."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from linclass.fit import FAMILIES

PACKAGE = Path(__file__).parents[1] / "linclass"


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions, and those for types alone, count too."""
    graph = grimp.build_graph("linclass", cache_dir=None)
    imports = {it: graph.find_modules_directly_imported_by(it) for it in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 300


def test_no_class_name_is_defined_twice():
    trees = (ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py"))
    names = Counter(it.name for tree in trees for it in tree.body if isinstance(it, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_analysis_names_a_family():
    names = [f'"{name}"' for name in FAMILIES] + [type(it).__name__ for it in FAMILIES.values()]
    for path in (PACKAGE / "analyses").glob("*.py"):
        assert not re.findall("|".join(names), path.read_text("utf-8")), path.name
