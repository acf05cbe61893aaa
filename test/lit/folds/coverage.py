"""Fails if one of the selector's folds fires in none of a folder's tests.

Usage: coverage.py FOLDER LLC...
"""

import re
import subprocess
import sys
from pathlib import Path


def main(folder: str, *llc: str) -> None:
    flags = ["-wavesel-list-rules", "-wavesel-trace", "-filetype=null"]
    # A test for another GPU fails here, and so counts for nothing.
    log = "".join(
        subprocess.run([*llc, *flags, *re.findall(r"-mtriple=\S+", test.read_text()), str(test)],
                       check=False, text=True, stderr=subprocess.PIPE).stderr
        for test in Path(folder).glob("*.ll"))
    simplifications = subprocess.run(
        [*llc, flags[0], "-stop-after=wavesel-legalize"], input="define void @f() { ret void }",
        check=True, text=True, capture_output=True).stderr
    optional = re.compile(r"^optional (\S+)", re.MULTILINE)
    listed = set(optional.findall(log)) - set(optional.findall(simplifications))
    used = set(re.findall(r"rule (\S+):", log))
    if not listed:
        sys.exit("no rules were listed")
    if listed - used:
        sys.exit("no test uses: " + ", ".join(sorted(listed - used)))


if __name__ == "__main__":
    main(*sys.argv[1:])
