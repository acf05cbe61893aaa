"""Four laws of products, which stand in for the multipliers that z3 cannot reason about.

A proof treats a product as any value that obeys the laws. Each law is a claim too, three
of them on narrow words only.
"""

from functools import partial
from typing import Callable, Iterator

import z3

from bits import Bits, Truth, leading_zeros, product, resize, trailing_zeros
from claims import Claim, Statement


def _signed_bits(a: Bits) -> Bits:
    return a.size() + 1 - resize(leading_zeros(a ^ a >> a.size() - 1), 9)


def keeps_trailing_zeros(a: Bits, b: Bits, wrapped: Bits) -> Truth:
    """A product ends in as many zeros as its factors together."""
    x, y, z = (resize(trailing_zeros(term), 9) for term in (a, b, wrapped))
    return z3.Or(wrapped == 0, z >= x + y)


def adds_widths(a: Bits, b: Bits, wrapped: Bits) -> Truth:
    """As a signed number, a product needs no more bits than its factors together."""
    return _signed_bits(wrapped) <= _signed_bits(a) + _signed_bits(b)


def keeps_leading_zeros(a: Bits, b: Bits, exact: Bits) -> Truth:
    """A product of twice the width starts with as many zeros as its factors together."""
    x, y, z = (resize(leading_zeros(term), 9) for term in (a, b, exact))
    return z >= x + y


def is_monotonic(a: Bits, b: Bits, wrapped: Bits, x: Bits, y: Bits, exact: Bits) -> Truth:
    """The product of `a` and `b` does not exceed that of greater unsigned factors."""
    def at_most(small: Bits, great: Bits) -> Truth:
        width = max(small.size(), great.size())
        return z3.ULE(resize(small, width), resize(great, width))
    return z3.Implies(z3.Or(z3.And(at_most(a, x), at_most(b, y)),
                            z3.And(at_most(a, y), at_most(b, x))), at_most(wrapped, exact))


def products_in(term: Bits) -> list[Bits]:
    seen, found, pending = set(), [], [term]
    while pending:
        if (part := pending.pop()).get_id() not in seen:
            seen.add(part.get_id())
            found += [part] if z3.is_app_of(part, z3.Z3_OP_BMUL) else []
            pending += part.children()
    return found


def _state(law: Callable[..., Truth], width: int) -> Statement:
    a, b, x, y = factors = z3.BitVecs('a b x y', width)
    exact = product(x, y, 2 * width, False)
    terms = ((x, y, exact) if law is keeps_leading_zeros else
             (a, b, a * b, x, y, exact) if law is is_monotonic else (a, b, a * b))
    return Statement([], law(*terms), {str(factor): factor for factor in factors})


def claims() -> Iterator[Claim]:
    for width in 32, 64:
        yield Claim(f'multiplication keeps trailing zeros s{width}',
                    partial(_state, keeps_trailing_zeros, width))
    narrow: list[tuple[str, Callable[..., Truth], int]] = [
        ('keeps leading zeros', keeps_leading_zeros, 12), ('adds widths', adds_widths, 12),
        ('is monotonic', is_monotonic, 8)]
    for name, law, width in narrow:
        yield Claim(f'multiplication {name}', partial(_state, law, width),
                    f'too hard for z3 at full width; proved at {width} bits')
