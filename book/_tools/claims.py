"""Make a `check` cell report every claim that no longer holds, with the value that it has now."""

import ast

HEADING = "This check guards what the text says. Rewrite the passage, and then each false claim:"


def reporting_all(source: str) -> str:
    """The cell's code, which now goes on past a false assertion, and fails at its end."""
    code = ast.unparse(_NoteFalseClaims().visit(ast.parse(source)))
    return f"_false = []\n{code}\nassert not _false, '\\n'.join([{HEADING!r}, *_false])"


class _NoteFalseClaims(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        return [ast.parse(_noting(claim)).body[0] for claim in _claims(node.test)]


def _claims(test: ast.expr) -> list[ast.expr]:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        return test.values
    return [test]


def _noting(claim: ast.expr) -> str:
    text = ast.unparse(claim)
    lines = [repr(f"  {text}")]
    for side in map(ast.unparse, _computed_sides(claim)):
        label = f"      {side} is now "
        lines.append(f"{label!r} + str({side})")
    return f"if not ({text}): _false.extend([{', '.join(lines)}])"


def _computed_sides(claim: ast.expr) -> list[ast.expr]:
    """Of `a == b` or `np.allclose(a, b)`, whichever of a and b is more than typed numbers."""
    match claim:
        case ast.Compare():
            sides = [claim.left, *claim.comparators]
        case ast.Call(func=ast.Attribute(attr="isclose" | "allclose")):
            sides = claim.args[:2]
        case _:
            sides = []
    return [side for side in sides if any(isinstance(part, ast.Name) for part in ast.walk(side))]
