"""From a formula's text to its terms. It is parsed, and never evaluated.

sum         = cross ("+" cross)*
cross       = interaction ("*" interaction)*      a*b is a + b + a:b
interaction = power (":" power)*
power       = "(" sum ")" | factor ["^" number] | "poly(" name "," number ")"
factor      = name | function "(" name arguments ")"
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from linclass.core.messages import Fix, Message, quote
from linclass.read import Table
from linclass.read.table import name_key
from linclass.terms import advice
from linclass.terms.factors import FACTORS, Factor, Function, Number, Power
from linclass.terms.factors.factor import spelled_name
from linclass.terms.factors.power import HIGHEST_POWER, as_power
from linclass.terms.formula import Formula, FormulaError, Span, mistake, rewritten, write_instead
from linclass.terms.term import MOST_FACTORS, Term

MOST_TERMS = 5000
_DEEPEST = 20
_TOKEN = re.compile(r"(?P<quoted>`(?>[^`]|``)*+`)|(?P<word>[\w.]+)|(?P<mark>\*\*|\S)")
_DEGREE = re.compile(r",\s*(?:degree\s*=\s*)?([0-9]{1,2})\s*(?:,\s*raw\s*=\s*T(?:RUE|rue)?\s*)?")
# As a Chinese input method types them. One letter for one, so that places stay true.
_FULL_WIDTH = str.maketrans("＋：＊（）＾，－～｀＝０１２３４５６７８９", "+:*()^,-~`=0123456789")

Sum = list[frozenset[Factor]]


class Token(NamedTuple):
    kind: str
    """quoted, word, mark or end."""
    text: str
    span: Span


def parse_formula(text: str, table: Table) -> Formula:
    try:
        return _Parser(text, table).formula()
    except FormulaError as error:
        raise advice.likelier_mistake(text, error.span, table) or error from None


def with_columns_renamed(text: str, names: Mapping[str, str]) -> str:
    """The formula as it was typed, but for these names, whose keys are the old ones."""
    by_key = {name_key(old): new for old, new in names.items()}
    plain = text.translate(_FULL_WIDTH)
    for token in reversed(list(_TOKEN.finditer(plain))):
        start, end = token.span()
        typed = text[start:end]
        name = typed[1:-1].replace("``", "`") if token.lastgroup == "quoted" else typed
        is_function = plain[end:].lstrip().startswith("(")
        if token.lastgroup != "mark" and not is_function and not typed.isdigit():
            new = names.get(name) or by_key.get(name_key(name))
            text = text[:start] + spelled_name(new) + text[end:] if new else text
    return text


class _Parser:
    def __init__(self, text: str, table: Table) -> None:
        self._text, self._table = text, table
        self._plain = text.translate(_FULL_WIDTH)
        found = (Token(str(it.lastgroup), it[0], it.span()) for it in _TOKEN.finditer(self._plain))
        self._tokens = [*found, Token("end", "", (len(text), len(text)))]
        self._at = 0
        self._spans: dict[Factor, list[Span]] = {}

    def formula(self) -> Formula:
        products = self._sum(depth=0)
        if self._next.kind != "end":
            raise self._unexpected()
        # As in R: by the number of factors, and each product's factors as they first appear.
        order = {factor: at for at, factor in enumerate(self._spans)}

        def place(factor: Factor) -> tuple[int, int]:
            return order[as_power(factor).base], order[factor]

        terms = (Term(tuple(sorted(it, key=place))) for it in sorted(products, key=len))
        return Formula(self._text, tuple(terms), self._spans)

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _skip(self, mark: str) -> Token | None:
        return self._take() if self._next[:2] == ("mark", mark) else None

    def _since(self, first: Token) -> Span:
        return first.span[0], self._tokens[self._at - 1].span[1]

    def _sum(self, depth: int) -> Sum:
        products = dict.fromkeys(self._cross(depth))
        while plus := self._skip("+"):
            products |= dict.fromkeys(self._cross(depth))
            self._check_count(len(products), plus)
        return list(products)

    def _cross(self, depth: int) -> Sum:
        products = self._interaction(depth)
        while star := self._skip("*"):
            others = self._interaction(depth)
            products = _once([*products, *others, *self._multiply(products, others, star)])
            self._check_count(len(products), star)
        return products

    def _interaction(self, depth: int) -> Sum:
        products = self._power(depth)
        while colon := self._skip(":"):
            products = self._multiply(products, self._power(depth), colon)
        return products

    def _multiply(self, left: Sum, right: Sum, sign: Token) -> Sum:
        self._check_count(len(left) * len(right), sign)
        products = _once(first | second for first in left for second in right)
        if max(map(len, products)) > MOST_FACTORS:
            cause = Message(
                "There are too many terms: a product may have {most} factors at most. "
                "Join some with + instead.",
                most=MOST_FACTORS,
            )
            raise mistake(self._text, sign.span, cause, write_instead(self._text, [sign.span], "+"))
        return products

    def _check_count(self, count: int, sign: Token) -> None:
        if count > MOST_TERMS:
            cause = Message(
                "There are too many terms: more than {most:,}. Multiply fewer columns.",
                most=MOST_TERMS,
            )
            raise mistake(self._text, sign.span, cause)

    def _power(self, depth: int) -> Sum:
        first = self._next
        if self._skip("("):
            if depth == _DEEPEST:
                raise mistake(self._text, first.span, Message("The brackets nest too deeply."))
            products = self._sum(depth + 1)
            self._close(first)
            if self._next.text == "^":
                raise advice.power_of_brackets(
                    self._text, self._since(first), self._tokens[self._at + 1].span
                )
            return products
        if first[:2] == ("word", "poly") and self._tokens[self._at + 1].text == "(":
            return self._polynomial()
        factor = self._factor()
        self._spans.setdefault(factor, []).append(self._since(first))
        if self._skip("^"):
            factor = self._raised(factor, first)
            self._spans.setdefault(factor, []).append(self._since(first))
        return [frozenset([factor])]

    def _polynomial(self) -> Sum:
        """The raw powers: poly(x, 2) is x + x^2."""
        first, opening, column = self._take(), self._take(), Number(self._column())
        start = self._next.span[0]
        while self._next.kind != "end" and self._next.text not in "()":
            self._take()
        given = _DEGREE.fullmatch(self._plain[start : self._next.span[0]])
        self._close(opening)
        if not given or not 0 < int(given[1]) <= HIGHEST_POWER:
            cause = Message(
                "poly takes a column and a degree from 1 to {most}.", most=HIGHEST_POWER
            )
            usual = write_instead(self._text, [self._since(first)], f"poly({column.spelled()}, 2)")
            raise mistake(self._text, self._since(first), cause, usual)
        powers = [Power.of(column, exponent) for exponent in range(1, int(given[1]) + 1)]
        for power in powers:
            self._spans.setdefault(power, []).append(self._since(first))
        return [frozenset([it]) for it in powers]

    def _raised(self, base: Factor, first: Token) -> Factor:
        exponent = self._take()
        if (
            not re.fullmatch("[0-9]{1,2}", exponent.text)
            or not 0 < int(exponent.text) <= HIGHEST_POWER
        ):
            cause = Message("A power is a whole number from 1 to {most}.", most=HIGHEST_POWER)
            squared = write_instead(self._text, [self._since(first)], f"{base.spelled()}^2")
            raise mistake(self._text, exponent.span, cause, *[squared] * (exponent.kind != "mark"))
        if not base.is_single:
            cause = Message(
                "{term} is several terms, and has no power.", term=quote(base.spelled())
            )
            fix = write_instead(self._text, [self._since(first)], base.spelled())
            raise mistake(self._text, self._since(first), cause, fix)
        return Power.of(base, int(exponent.text))

    def _factor(self) -> Factor:
        first = self._next
        if first.kind != "word" or self._tokens[self._at + 1].text != "(":
            return Number(self._column())
        function = FACTORS.get(normalize("NFKC", self._take().text).casefold())
        opening = self._take()
        if function is None or not issubclass(function, Function):
            raise advice.unknown_function(self._text, self._plain, first.span, self._table)
        column = self._column()
        start = self._next.span[0]
        while self._next.kind != "end" and self._next.text not in "()":
            self._take()
        arguments = self._plain[start : self._next.span[0]]
        if self._next.text != ")":
            raise advice.unclosed_call(self._text, opening.span, start, function, column, arguments)
        self._take()
        factor = function.called(column, arguments)
        if isinstance(factor, Message):
            usual = write_instead(
                self._text, [self._since(first)], function.usual(column).spelled()
            )
            raise mistake(self._text, self._since(first), factor, usual)
        return factor

    def _column(self) -> str:
        token = self._next
        if token.kind not in ("quoted", "word"):
            raise self._lacking_name()
        self._take()
        name = self._text[slice(*token.span)]
        name = name[1:-1].replace("``", "`") if token.kind == "quoted" else name
        found = self._table.find(name)
        if found is None:
            raise advice.unknown_column(self._text, token.span, name, self._table)
        return self._table.names[found]

    def _close(self, opening: Token) -> None:
        if self._next.kind == "end":
            closed = Fix(Message("Close it"), rewritten(self._text, (self._next.span, ")")))
            raise mistake(self._text, opening.span, Message("A bracket is never closed."), closed)
        if not self._skip(")"):
            raise self._unexpected()

    def _lacking_name(self) -> FormulaError:
        before = self._tokens[self._at - 1] if self._at else None
        if self._next.kind == "end" and before:
            cause = Message("A column's name must follow {mark}.", mark=quote(before.text))
            return mistake(self._text, before.span, cause, advice.removing(self._text, before.span))
        return self._unexpected(Message("A column's name is needed here."))

    def _unexpected(self, otherwise: Message | None = None) -> FormulaError:
        token = self._next
        if otherwise is None and (token.kind != "mark" or token.text == "("):
            gap = self._tokens[self._at - 1].span[1], token.span[0]
            joined = Fix(Message("Put + between them"), rewritten(self._text, (gap, " + ")))
            return mistake(
                self._text, token.span, Message("Two terms need a + between them."), joined
            )
        return advice.stray_mark(self._text, token.span, token.text, otherwise)


def _once(products: Iterable[frozenset[Factor]]) -> Sum:
    return list(dict.fromkeys(products))
