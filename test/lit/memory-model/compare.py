"""Compares what two listings do to memory, function by function.

Usage: compare.py EXPECTED.s ACTUAL.s
"""

import re
import sys
from pathlib import Path

ACCESS = re.compile(r"(global|flat|scratch|buffer|ds)_|s_(load|dcache)")
WAIT = re.compile(r"s_wait(cnt|_(load|store|ds|km|sample|bvh)cnt)")
CACHE_BIT = re.compile(r"\b(?:glc|slc|dlc|sc[01]|nt|th:\w+|scope:\w+)\b")


def events(listing: str) -> dict[str, list[str]]:
    """Each function's waits, and its accesses with only their cache bits."""
    functions: dict[str, list[str]] = {}
    current: list[str] = []
    for line in Path(listing).read_text().splitlines():
        text = line.partition(";")[0].strip()
        if re.fullmatch(r"\w+:", text):
            current = functions[text[:-1]] = []
        elif WAIT.match(text):
            current.append(text)
        elif ACCESS.match(text):
            mnemonic = text.split()[0]
            current.append(" ".join([mnemonic, *CACHE_BIT.findall(text)]))
    return {name: found for name, found in functions.items() if found}


def await_write_backs(found: list[str]) -> list[str]:
    """LLVM 22 drops the wait that the memory model puts after a write-back."""
    mended = []
    for event, following in zip(found, [*found[1:], ""]):
        mended.append(event)
        if event.startswith("buffer_wbl2") and not following.startswith("s_waitcnt vmcnt(0)"):
            mended.append("s_waitcnt vmcnt(0)")
    return mended


def main(expected_listing: str, actual_listing: str) -> None:
    expected = {name: await_write_backs(found) for name, found in events(expected_listing).items()}
    actual = events(actual_listing)
    if not expected:
        sys.exit(f"{expected_listing} holds no memory instructions")
    differing = [name for name in {**expected, **actual}
                 if expected.get(name) != actual.get(name)]
    for name in differing:
        print(f"{name}:")
        print("  expected:", "; ".join(expected.get(name, [])))
        print("  actual:  ", "; ".join(actual.get(name, [])))
    if differing:
        sys.exit(f"{len(differing)} of {len(expected)} functions differ")


if __name__ == "__main__":
    main(*sys.argv[1:])
