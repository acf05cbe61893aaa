"""What the meanings of generic operations and of instructions have in common.

A meaning is a function from bit-vector sources to a result, or to a tuple of them. If it depends on
a member of the context, it has a parameter of that name after its sources.
"""

import inspect
from dataclasses import dataclass, fields
from typing import Callable, Sequence

from bits import Bits
from floats import Mode

Meaning = Callable[..., Bits | tuple[Bits, ...]]


class NoMeaning(Exception):
    """The operation is unknown, or does not take these sources or modifiers."""


@dataclass(frozen=True)
class Context:
    mode: Mode = Mode()
    lane: Bits = None      # This lane's number, as wide as a word.
    clamp: bool = False    # The instruction's clamp bit.
    predicate: str = ''    # Of a comparison, as IR spells it: `ult`, `oeq`.
    width: int = 32        # Of the result, where the sources do not settle it.
    elements: int = 1      # A generic operation works on this many, packed into each source.
    reduced: bool = False  # An integer instruction may take narrower sources than its own.


_MEMBERS = {member.name for member in fields(Context)}


def reads(meaning: Meaning, member: str) -> bool:
    return member in inspect.signature(meaning).parameters


def count_sources(meaning: Meaning) -> int:
    return sum(name not in _MEMBERS and parameter.default is parameter.empty
               for name, parameter in inspect.signature(meaning).parameters.items())


def apply(meaning: Meaning, sources: Sequence[Bits], context: Context) -> tuple[Bits, ...]:
    results = meaning(*sources,
                      **{name: getattr(context, name) for name in _MEMBERS if reads(meaning, name)})
    return results if isinstance(results, tuple) else (results,)
