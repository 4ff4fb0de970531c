"""A failed assertion should say which check failed. Ruff has no rule for this."""

import ast
from pathlib import Path


def lists_booleans(node):
    return isinstance(node, ast.Tuple | ast.List) and any(
        isinstance(item, ast.Constant) and isinstance(item.value, bool) for item in node.elts
    )


def compares_with_booleans(node):
    match node:
        case ast.Assert(test=ast.Compare(ops=[ast.Eq()], comparators=[expected])):
            return lists_booleans(expected)
    return False


def test_no_assertion_compares_a_tuple_of_booleans():
    found = [
        f"{path}:{node.lineno}"
        for path in Path(__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if compares_with_booleans(node)
    ]
    assert not found, "Write one assertion for each check."
