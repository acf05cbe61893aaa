"""What an operation across lanes may give one lane, as far as known bits depend on it.

The pattern of the move is left open: any other lane may be the one that is read. The facts about
a source hold in that lane only if it is active, and the function never turns other lanes on.
"""

from functools import partial
from typing import Callable

import z3

import generic
from bits import Bits, Truth, constant, is_set, leading_zeros, resize, trailing_zeros
from known.facts import Facts, has_sign_bits
from known.questions import Question, Source

# Says that the facts hold for the result.
Goal = Callable[[Question, Facts], Truth]


def _in_active_lane(q: Question, source: Source, name: str = 'fetched') -> Bits:
    value = q.unknown(name, source.value.size())
    q.assume(z3.Or(q.enables_inactive, source.facts.hold_for(value)))
    return value


def _marker(q: Question, facts: Facts) -> Truth:
    return facts.hold_for(q.sources[0].value)


def _set_inactive(q: Question, facts: Facts) -> Truth:
    active, inactive = q.sources
    elsewhere = z3.If(inactive.is_constant, inactive.value,
                      q.unknown('garbage', inactive.value.size()))
    return facts.hold_for(z3.If(q.choice('this lane is active'), active.value, elsewhere))


def _read(q: Question, facts: Facts) -> Truth:
    """Reading an inactive lane is undefined."""
    return facts.hold_for(_in_active_lane(q, q.sources[0]))


def _write(q: Question, facts: Facts) -> Truth:
    value, _, old = q.sources
    return facts.hold_for(z3.If(q.choice('this lane is written'), _in_active_lane(q, value),
                                old.value))


def _shuffle(index: int, q: Question, facts: Facts) -> Truth:
    value = _in_active_lane(q, q.sources[index])
    return facts.hold_for(z3.If(q.choice('the other lane is active'), value, constant(0, value)))


def _moved(q: Question, bound_control: Bits) -> Bits:
    old = q.sources[0].value
    return z3.If(q.choice('the other lane is active'), _in_active_lane(q, q.sources[1]),
                 z3.If(bound_control != 0, constant(0, old), old))


def _dpp(q: Question, facts: Facts) -> Truth:
    old, _, control, rows, banks, bound_control = (source.value for source in q.sources)
    enabled = z3.And(is_set(z3.LShR(rows, q.lane >> 4), 0),
                     is_set(z3.LShR(banks, q.lane >> 2 & 3), 0))
    skipped = z3.And(z3.Or(control == 0x142, control == 0x143), q.choice('before the broadcast'))
    return facts.hold_for(z3.If(z3.And(enabled, z3.Not(skipped)), _moved(q, bound_control), old))


def _permlane(q: Question, facts: Facts) -> Truth:
    *_, fetch_inactive, bound_control = (source.value for source in q.sources)
    return facts.hold_for(z3.If(fetch_inactive != 0, q.unknown('garbage', 32),
                                _moved(q, bound_control)))


def _fold(step: str, q: Question, facts: Facts) -> Truth:
    """By induction over the active lanes, of which there is at least one."""
    term = _in_active_lane(q, q.sources[0])
    so_far = q.unknown('so far', term.size())
    return z3.And(facts.hold_for(term), z3.Implies(
        facts.hold_for(so_far), facts.hold_for(generic.evaluate(step, [so_far, term])[0])))


def _sum(q: Question, facts: Facts) -> Truth:
    """By induction over the levels of a tree of additions, where an inactive lane is zero."""
    term, known = _in_active_lane(q, q.sources[0]), q.sources[0].facts
    possible = ~resize(known.zero, term.size())
    level = q.unknown('level', 8)
    left, right = q.unknown('left', term.size()), q.unknown('right', term.size())
    q.assume(z3.ULE(level, 6))

    def fits(value: Bits, level: Bits) -> Truth:
        def count(counter: Callable[[Bits], Bits], a: Bits) -> Bits:
            return resize(counter(a), 8)
        return z3.Or(q.enables_inactive, z3.And(
            count(leading_zeros, value) >= count(leading_zeros, possible) - level,
            count(trailing_zeros, value) >= count(trailing_zeros, possible),
            has_sign_bits(value, known.sign_bits - level)))

    root = z3.If(q.is_wave32, constant(5, level), constant(6, level))
    return z3.And(fits(term, constant(0, level)), fits(constant(0, term), constant(0, level)),
                  z3.Implies(z3.And(fits(left, level), fits(right, level)),
                             fits(left + right, level + 1)),
                  z3.Implies(fits(left, root), facts.hold_for(left)))


# The widths of the sources, with 0 for that of the result, and what is to be shown.
OPERATIONS: dict[str, tuple[tuple[int, ...], Goal]] = {
    **{name: ((0,), _marker) for name in ('wqm', 'softwqm', 'strict_wqm', 'wwm', 'strict_wwm')},
    'set_inactive': ((0, 0), _set_inactive),
    'readfirstlane': ((0,), _read),
    'readlane': ((0, 32), _read),
    'writelane': ((0, 32, 0), _write),
    'mov_dpp8': ((0, 32), partial(_shuffle, 0)),
    'ds_swizzle': ((0, 32), partial(_shuffle, 0)),
    'ds_permute': ((32, 0), partial(_shuffle, 1)),
    'ds_bpermute': ((32, 0), partial(_shuffle, 1)),
    'update_dpp': ((0, 0, 32, 32, 32, 1), _dpp),
    **{f'{name}16': ((0, 0, 32, 32, 1, 1), _permlane) for name in ('permlane', 'permlanex')},
    **{f'{name}16_var': ((0, 0, 32, 1, 1), _permlane) for name in ('permlane', 'permlanex')},
    **{f'wave_reduce_{name}': ((0, 32), partial(_fold, step)) for name, step in (
        ('min', 'G_SMIN'), ('max', 'G_SMAX'), ('umin', 'G_UMIN'), ('umax', 'G_UMAX'),
        ('and', 'G_AND'), ('or', 'G_OR'), ('xor', 'G_XOR'))},
    'wave_reduce_add': ((0, 32), _sum),
}
