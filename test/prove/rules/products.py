"""Replaces the multipliers in a statement, which z3 cannot compare, by laws that they obey."""

import itertools
from functools import partial, reduce
from typing import Callable, Iterator

import z3

from bits import Bits, Truth, bit, leading_zeros, resize, split, trailing_zeros
from claims import Claim, Statement

# z3 checks the laws themselves on factors of this width. They do not depend on it.
LAW_BITS = 8

Product = tuple[Bits, Bits, Bits]
Multiply = Callable[[Bits, Bits], Bits]


def _simple_factors(a: Bits, b: Bits, p: Bits) -> Truth:
    return z3.And([z3.And(z3.Implies(y & y - 1 == 0, p == x << trailing_zeros(y)),
                          z3.Implies(y == -1, p == -x)) for x, y in ((a, b), (b, a))])


def _size(a: Bits, b: Bits, p: Bits) -> Truth:
    """A product has no more bits than its factors together."""
    return leading_zeros(p) >= leading_zeros(a) + leading_zeros(b) - p.size()


def _low_bits(one: Product, other: Product) -> Truth:
    """Products agree in their low bits as far as their factors do, in either order."""
    width = min(one[2].size(), other[2].size())
    (a, b, p), (c, d, q) = ([resize(x, width) for x in each] for each in (one, other))
    return z3.And([(p ^ q) & ~differ & differ - 1 == 0
                   for differ in (a ^ c | b ^ d, a ^ d | b ^ c)])


def _by_halves(a: Bits, b: Bits, p: Bits, multiply: Multiply) -> Truth:
    (a0, a1), (b0, b1) = (split(x, x.size() // 2) for x in (a, b))
    low, high = split(multiply(resize(a0, a.size()), resize(b0, a.size())), a0.size())
    return p == z3.Concat(high + multiply(a0, b1) + multiply(a1, b0), low)


def _find(operation: int, term: z3.ExprRef, seen: set[int]) -> Iterator[Bits]:
    if term.get_id() not in seen:
        seen.add(term.get_id())
        for child in term.children():
            yield from _find(operation, child, seen)
        if z3.is_app_of(term, operation):
            yield term


def _sum_by_words(a: Bits, b: Bits) -> Bits:
    """The same sum, in a form whose upper terms z3 can put in order."""
    (a0, a1), (b0, b1) = (split(x, x.size() // 2) for x in (a, b))
    return z3.Concat(a1 + b1 + resize(bit(z3.ULT(a0 + b0, a0)), a1.size()), a0 + b0)


def abstracted(statement: Statement, in_halves: bool) -> Statement | None:
    """A statement that implies this one. None if it multiplies nothing."""
    found = list(_find(z3.Z3_OP_BMUL, z3.And(*statement.assumptions, statement.goal), set()))
    if not found:
        return None
    products: list[Product] = []

    def multiply(a: Bits, b: Bits) -> Bits:
        products.append((a, b, z3.FreshConst(a.sort(), 'product')))
        return products[-1][2]

    pairs = [(term, reduce(multiply, term.children())) for term in found]
    laws = [_by_halves(*each, multiply) for each in products[:]
            if in_halves and each[2].size() == 64]
    laws += [law(*each) for each in products for law in (_simple_factors, _size)]
    laws += itertools.starmap(_low_bits, itertools.combinations(products, 2))
    goal = z3.substitute(statement.goal, *pairs)
    goal = z3.substitute(goal, *((term, reduce(_sum_by_words, term.children()))
                                 for term in _find(z3.Z3_OP_BADD, goal, set())
                                 if term.size() == 64))
    return Statement([z3.substitute(x, *pairs) for x in (*statement.assumptions, *laws)], goal, {})


def _state(law: str) -> Statement:
    a, b, c, d = z3.BitVecs('a b c d', LAW_BITS)
    goal = {'simple factors': _simple_factors(a, b, a * b), 'size': _size(a, b, a * b),
            'low bits': _low_bits((a, b, a * b), (c, d, c * d)),
            'halves': _by_halves(a, b, a * b, lambda x, y: x * y)}[law]
    return Statement([], goal, {str(x): x for x in (a, b, c, d)})


def _sums_agree() -> Statement:
    a, b = z3.BitVecs('a b', 64)
    return Statement([], _sum_by_words(a, b) == a + b, {'a': a, 'b': b})


def claims() -> Iterator[Claim]:
    yield Claim('a long sum is that of its words', _sums_agree)
    for law in 'simple factors', 'size', 'low bits', 'halves':
        yield Claim(f'law of products: {law}', partial(_state, law),
                    f'proved for factors of {LAW_BITS} bits, and taken to hold for wider ones')
