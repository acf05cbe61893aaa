"""What a `Known` of gisel/analysis/Known.h says about a value."""

from dataclasses import dataclass

import z3

from bits import Bits, Truth, constant, resize


def has_sign_bits(value: Bits, count: Bits) -> Truth:
    """At least so many of the leading bits are equal. The count is signed."""
    top = value.size() - 1
    return z3.And([z3.Implies(count > at, z3.Extract(top - at, top - at, value) ==
                              z3.Extract(top, top, value)) for at in range(1, value.size())])


@dataclass(frozen=True)
class Facts:
    zero: Bits
    one: Bits
    size: Bits
    sign_bits: Bits

    @staticmethod
    def symbolic(name: str, size: int) -> 'Facts':
        zero, one = (resize(z3.BitVec(f'{name}.{part}', size), 64) for part in ('Zero', 'One'))
        return Facts(zero, one, z3.BitVecVal(size, 8), z3.BitVec(f'{name}.SignBits', 8))

    def is_well_formed(self, size: int) -> Truth:
        return z3.And(self.size == size, self.sign_bits >= 1, self.sign_bits <= size,
                      z3.ULE(self.zero | self.one, constant(2**size - 1, self.zero)))

    def hold_for(self, value: Bits) -> Truth:
        zero, one = resize(self.zero, value.size()), resize(self.one, value.size())
        return z3.And(value & zero == 0, ~value & one == 0, has_sign_bits(value, self.sign_bits))

    def shown(self, name: str) -> dict[str, Bits]:
        return {f'{name}.Zero': self.zero, f'{name}.One': self.one,
                f'{name}.SignBits': self.sign_bits}
