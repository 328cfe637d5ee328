"""Read ``response ~ terms``.

A sum of columns is read here. Any other arrangement of terms goes to formulaic, which sees only
aliases, so no column's name can change what a formula means.

``tokenize`` and ``_context`` lie below formulaic's public interface. Look there first if a new
release breaks the tests.
"""

import ast
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from .columns import Names, positions
from .factors import LEARNED, Factor

Terms = tuple[tuple[Factor, ...], ...]  # A term is a product of factors.

TYPES = {"int", "float", "bool", "str"}  # unless the table has such a column


@dataclass(frozen=True)
class Formula:
    """The parts of ``response ~ terms``."""

    columns: Names  # those that the terms use
    terms: Terms = ()  # none if each term is simply one of the columns
    factors: tuple[Factor, ...] = ()  # those of the terms, each once
    response: Factor | None = None
    asked_for: frozenset[Hashable] = frozenset()  # the columns that it names, as a dot does not

    @property
    def is_computed(self) -> bool:
        return bool(self.terms)


@lru_cache(maxsize=32)
def parse(text: str, available: Names) -> Formula:
    """The formula ``text``, for a table with the ``available`` columns."""
    try:
        return _Reader(text, available).formula()
    except SyntaxError as error:
        raise ValueError(
            f"Cannot read the formula {text!r}: {error.msg}. Write it as 'group ~ x1 + x2', with "
            "`backticks` around a name that has spaces or symbols."
        ) from None


class _Reader(ast.NodeTransformer):
    def __init__(self, text: str, available: Names) -> None:
        pieces = text.split("`")
        self.ticked = {f"_ticked{k}_": pieces[k] for k in range(1, len(pieces), 2)}
        pieces[1::2] = self.ticked
        self.text, self.available = "".join(pieces), available
        self.spellings = dict(zip(map(str, available), available, strict=True))
        self.asked_for: set[Hashable] = set()

    def formula(self) -> Formula:
        left, right = _sides(self.text)
        response = self.factor(left) if left else None
        dot = dict.fromkeys(self.available)
        for name in response.columns if response else ():
            del dot[name]
        if (columns := self.sum_of_columns(right, dot)) is not None:
            return Formula(columns, (), (), response, frozenset(self.asked_for))
        terms = self.terms(right, dot)
        factors = tuple(dict.fromkeys(factor for term in terms for factor in term))
        columns = tuple(dict.fromkeys(name for factor in factors for name in factor.columns))
        if all(len(term) == 1 and not term[0].code for term in terms):
            terms, factors = (), ()
        return Formula(columns, terms, factors, response, frozenset(self.asked_for))

    def sum_of_columns(self, text: str, dot: dict[Hashable, None]) -> Names | None:
        """The columns of ``a + b`` or ``. - a``, if the terms are that simple."""
        columns: dict[Hashable, None] = {}
        for piece in map(str.strip, text.replace("-", "+-").split("+")):
            word = piece.removeprefix("-").strip()
            if piece == ".":
                columns.update(dot)
            elif not _is_word(word):
                return None
            elif piece == word:
                columns[self.column(word)] = None
            else:
                columns.pop(self.column(word), None)
        return tuple(columns)

    def terms(self, text: str, dot: dict[Hashable, None]) -> Terms:
        """The terms of anything else, such as ``a * log(b)`` or ``(a + b)**2``."""
        import formulaic
        from formulaic.parser.algos import tokenize

        aliases = {Factor(name, (name,)): f"f{j}" for j, name in enumerate(dot)}
        context = {"__formulaic_variables_available__": list(aliases.values())}
        words: list[str] = []
        try:
            for token in tokenize(text):
                word = token.token
                if token.kind in (token.Kind.NAME, token.Kind.PYTHON):
                    word = aliases.setdefault(self.factor(word), f"f{len(aliases)}")
                else:
                    _check_symbol(word, words, token.kind is token.Kind.VALUE)
                words.append(word)
            parsed = formulaic.Formula(" ".join(words), _context=context)
        except formulaic.errors.FormulaicError:
            raise SyntaxError("an operator, a term or a bracket is missing") from None
        factors = {alias: factor for factor, alias in aliases.items()}
        return tuple(tuple(factors[f.expr] for f in term.factors) for term in parsed if term.degree)

    def column(self, word: str) -> Hashable:
        spelling = self.ticked.get(word, word)
        if spelling not in self.spellings:
            positions([spelling], self.available)  # refuses it
        self.asked_for.add(self.spellings[spelling])
        return self.spellings[spelling]

    def factor(self, text: str) -> Factor:
        if _is_word(text := text.strip()):
            return Factor(self.column(text), (self.column(text),))
        self.source = text
        self.mentions: dict[ast.Name, Hashable] = {}
        tree = self.visit(ast.parse(text, mode="eval"))
        name, columns = ast.unparse(tree), tuple(dict.fromkeys(self.mentions.values()))
        if not columns:
            raise ValueError(f"The term {name} uses no column of the data. Check its spelling.")
        for node, column in self.mentions.items():
            node.id = f"_{columns.index(column)}"
        code = ast.unparse(_with_arithmetic_of_r(tree))
        learns = any(isinstance(node, ast.Name) and node.id in LEARNED for node in ast.walk(tree))
        return Factor(name, columns, code, learns, declares=code.startswith(("C(_0)", "C(_0,")))

    def visit(self, node: ast.AST) -> Any:
        """Put a Name, as the user would write it, wherever the code mentions a column."""
        # From the text, since Python would change µ to μ, and take Sepal.Length for an attribute.
        word = shown = ast.get_source_segment(self.source, node) or ""
        match node:
            case ast.Call(ast.Name("Q"), [ast.Constant(str(word))]):
                pass
            case ast.Call(ast.Name("C"), [x, *contrasts]):
                node.args = [self.visit(x), *contrasts]
                return node
            case ast.Call(ast.Name(), args, keywords):  # A column may have a function's name.
                return ast.Call(node.func, [*map(self.visit, args)], [*map(self.visit, keywords)])
            case ast.Attribute() if word in self.spellings and _is_word(word):
                pass
            case ast.Attribute(ast.Name("np")):
                return node
            case ast.Name() if word in self.spellings or word not in TYPES:
                shown = f"`{self.ticked[word]}`" if word in self.ticked else word
            case _:
                return self.generic_visit(node)
        mention = ast.Name(shown)
        self.mentions[mention] = self.column(word)
        return mention


def _sides(text: str) -> tuple[str, str]:
    """Split at the tilde. One inside brackets is Python's "not"."""
    depths = accumulate((char in "([{") - (char in ")]}") for char in text)
    tilde = next((i for i, depth in enumerate(depths) if text[i] == "~" and not depth), -1)
    left = text[: max(tilde, 0)].strip()
    if left and not _is_word(left) and isinstance(ast.parse(left, mode="eval").body, ast.BinOp):
        raise SyntaxError("it must have one response, and arithmetic goes inside I(...)")
    return left, text[tilde + 1 :]


def _is_word(text: str) -> bool:
    """Whether ``text`` can name a column without backticks, as x1 and Sepal.Length can."""
    letters = text.replace(".", "")
    return f"_{letters}".isidentifier() and bool(letters) and not letters.isdigit()


def _check_symbol(word: str, before: list[str], is_value: bool) -> None:
    """Refuse an operator or a number that would be ignored, or would mean something unexpected."""
    *_, third, second, last = "", "", "", *before
    if word == "in":
        raise SyntaxError("write a:b in place of a %in% b")
    if "~" in word or "|" in word:
        raise SyntaxError("it must have one response and one list of terms")
    base = second if (third, last) == ("(", ")") else last
    if word in ("^", "**") and base not in (".", ")"):
        raise ValueError("In a formula, a power of one term is that term. For x², write I(x**2).")
    if word == "0" or (word == "1" and last.endswith("-")):
        raise ValueError("Every rule has a constant. Take the 0 or -1 out of the formula.")
    if is_value and word != "." and last not in ("^", "**") and (word != "1" or last not in "+"):
        raise SyntaxError(f"{word} is not a term, and arithmetic goes inside I(...)")


def _with_arithmetic_of_r(tree: ast.AST) -> ast.AST:
    """Make True + True come to 2, and a comparison with an undefined value undefined."""
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(op=ast.BitXor()):
                raise SyntaxError("write ** for a power in place of ^")
            case ast.BinOp(left, ast.Add() | ast.Sub()):
                node.left = ast.BinOp(ast.Constant(1), ast.Mult(), left)
            case ast.UnaryOp(ast.USub(), operand):
                node.operand = ast.BinOp(ast.Constant(1), ast.Mult(), operand)
            case ast.Compare(left, _, right):
                node.left, *node.comparators = map(_noted, (left, *right))
    return tree


def _noted(side: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("_noted"), [side], [])
