"""Claims, and how z3 decides them: each in a process of its own, with a limit on its CPU time."""

import enum
import multiprocessing
import multiprocessing.connection
import signal
import time
import traceback
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Callable, Iterator, Mapping, Sequence, cast

import z3

from bits import Bits, Truth
from meaning import NoMeaning

# Runs wavesel-prove-dump with these arguments, and returns what it prints.
Dump = Callable[..., str]


@dataclass(frozen=True)
class Statement:
    """The goal holds whenever the assumptions do. A counterexample gives the `shown` terms.

    The parts of a goal that is a list are proved one by one, which can be much quicker.
    """
    assumptions: Sequence[Truth]
    goal: Truth | list[Truth]
    shown: Mapping[str, Bits | Truth]


@dataclass(frozen=True)
class Claim:
    """A claim with a reason in `not_provable` is never counted as proved.

    It may still state something weaker, such as its narrow form. That may run out of time, but a
    counterexample to it is a failure.
    """
    name: str
    state: Callable[[], Statement] | None
    not_provable: str = ''


class Verdict(enum.Enum):
    PROVED = 'proved'
    NOT_PROVABLE = 'not provable'
    FAILED = 'FAILED'


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    detail: str = ''
    seconds: float = 0


def _show(value: Bits | Truth) -> str:
    if z3.is_bv_value(value):
        return f'0x{value.as_long():0{(value.size() + 3) // 4}x}'
    return str(value)


def _solve(*formulas: Truth) -> z3.ModelRef | None:
    solver = z3.Solver()
    solver.add(*formulas)
    answer = solver.check()
    if answer == z3.unknown:
        raise z3.Z3Exception(f'z3 gave up: {solver.reason_unknown()}')
    return solver.model() if answer == z3.sat else None


def find_fault(statement: Statement) -> str:
    """Why the statement is no theorem, or nothing."""
    goals = statement.goal if isinstance(statement.goal, list) else [statement.goal]
    if not goals:
        return 'vacuous: there is no goal'
    for goal in goals:
        if (model := _solve(*statement.assumptions, z3.Not(goal))) is not None:
            return 'counterexample:' + ''.join(
                f'\n  {name} = {_show(model.eval(term, model_completion=True))}'
                for name, term in statement.shown.items())
    if statement.assumptions and _solve(*statement.assumptions) is None:
        return 'vacuous: the assumptions contradict each other'
    return ''


def _decide(claim: Claim, seconds: float, pipe: Connection) -> None:
    # The signal ends the process. Unlike z3's own timeout, it ignores the machine's load.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        if claim.state:
            fault = find_fault(claim.state())
        else:
            fault = '' if claim.not_provable else 'it has neither a statement nor a reason'
    except NoMeaning as error:
        fault = str(error)
    except Exception:
        fault = traceback.format_exc()
    signal.setitimer(signal.ITIMER_PROF, 0)
    held = Verdict.NOT_PROVABLE if claim.not_provable else Verdict.PROVED
    pipe.send(Outcome(Verdict.FAILED if fault else held, fault or claim.not_provable,
                      time.process_time()))


def _collect(claim: Claim, seconds: float, process: BaseProcess, pipe: Connection) -> Outcome:
    try:
        return cast(Outcome, pipe.recv())
    except EOFError:
        process.join()
        if process.exitcode != -signal.SIGPROF:
            return Outcome(Verdict.FAILED, f'the solver died with status {process.exitcode}')
        if claim.not_provable:
            return Outcome(Verdict.NOT_PROVABLE, claim.not_provable + ' (out of time)', seconds)
        return Outcome(Verdict.FAILED, f'no answer in {seconds:g} seconds', seconds)
    finally:
        pipe.close()
        process.join()


def decide(claims: Sequence[Claim], jobs: int, seconds: float) -> Iterator[tuple[Claim, Outcome]]:
    """The outcomes, as they arrive."""
    forking = multiprocessing.get_context('fork')
    waiting = list(reversed(claims))
    running: dict[Connection, tuple[Claim, BaseProcess]] = {}
    while waiting or running:
        while waiting and len(running) < jobs:
            claim = waiting.pop()
            reader, writer = forking.Pipe(duplex=False)
            child = forking.Process(target=_decide, args=(claim, seconds, writer), daemon=True)
            child.start()
            writer.close()
            running[reader] = claim, child
        for pipe in cast(list[Connection], multiprocessing.connection.wait(list(running))):
            claim, process = running.pop(pipe)
            yield claim, _collect(claim, seconds, process, pipe)
