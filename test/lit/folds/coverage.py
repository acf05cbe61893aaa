"""Fails if an optional rule fires in none of a folder's tests.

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
    listed = set(re.findall(r"^optional (\S+)", log, re.MULTILINE))
    used = set(re.findall(r"rule (\S+):", log))
    if not listed:
        sys.exit("no rules were listed")
    if listed - used:
        sys.exit("no test uses: " + ", ".join(sorted(listed - used)))


if __name__ == "__main__":
    main(*sys.argv[1:])
