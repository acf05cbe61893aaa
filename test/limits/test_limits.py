"""Goes past each limit on size, under a cap on time and memory. CMakeLists.txt names the tools."""

import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

BENCH, EXPLAIN, SIMULATOR = (os.environ[name] for name in ["BENCH", "EXPLAIN", "SIMULATOR"])
LLC = [os.environ["LLC"], "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"]
WAVESEL = [*LLC, "-load-pass-plugin", os.environ["PLUGIN"], "-global-isel"]
MIB = 1 << 20
TEST = "[test]\nkernel_name: k\n"


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    # AddressSanitizer reserves terabytes.
    if os.environ["SANITIZED"] == "0":
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))


def function(body: str, arguments: str = "ptr %p") -> str:
    """With a caller, which must cope with the refusal of what it calls."""
    return (f"define void @f({arguments}) {{\n{body}\nret void\n}}\n"
            "define amdgpu_kernel void @k(ptr %p) {\ncall void @f(ptr %p)\nret void\n}\n")


def copy(kind: str) -> str:
    return function(f"%v = load volatile {kind}, ptr %p\nstore {kind} %v, ptr %p")


def by_value(words: int) -> str:
    return function(f"call void %p(ptr addrspace(5) byval([{words} x i32]) align 4 null)")


class LimitsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str = "", size: int = 0) -> Path:
        path = self.folder / name
        path.write_text(text)
        if size:
            os.truncate(path, size)
        return path

    def expect(self, status: int, message: str, *command: str | Path, text: str = "") -> None:
        with self.subTest(message, input=text[:100]):
            done = subprocess.run(command, input=text, capture_output=True, text=True,
                                  preexec_fn=cap, timeout=120)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.returncode, status, done.stderr)

    def test_the_selector_refuses(self) -> None:
        value = "a value over the limit of 32768 words"
        copied = "a byval argument over the limit of 256 KiB"
        doubling = "".join(f"%t{n + 1} = type {{%t{n}, %t{n}}}\n" for n in range(20))
        for what, text in [
                ("an integer over the limit of 16384 bits", copy("i16385")),
                (value, copy("<32769 x i32>")),
                (value, copy("[100000 x [100000 x i8]]")),
                (value, "%t0 = type {i32}\n" + doubling + copy("%t20")),
                (value, function("store <65536 x i32> zeroinitializer, ptr %p")),
                (value, function("", "[10000000 x i32] %a")),
                (copied, by_value(64 * 1024 + 1)),
                (copied, by_value(99999999))]:
            message = f"wavesel cannot select {what} on gfx1100"
            self.expect(1, message, *WAVESEL, text=text)
            # Through the library, which carries on after an error.
            self.expect(1, message, EXPLAIN, "-mcpu=gfx1100", text=text)

    def test_the_selector_takes_what_is_at_a_limit(self) -> None:
        for text in [copy("i16384"), copy("<32768 x i32>"), copy("[4096 x i32]"),
                     by_value(64 * 1024)]:
            self.expect(0, "", *WAVESEL, "-stop-after=wavesel-select", text=text)

    def test_an_inline_copy_or_fill_has_no_limit(self) -> None:
        for call in ["memcpy.inline(ptr %p, ptr null", "memset.inline(ptr %p, i8 1"]:
            self.expect(0, "", *WAVESEL, text=function(f"call void @llvm.{call}, i64 -1, i1 0)"))

    def test_the_dag_gets_what_is_past_a_limit_if_asked(self) -> None:
        self.expect(0, "limit of 16384 bits", *WAVESEL, "-global-isel-abort=2",
                    "-pass-remarks-missed=wavesel", text=copy("i16416"))

    def test_files(self) -> None:
        huge = self.write("huge", size=64 * 1024 * MIB)
        message = "huge': the file is over the limit of"
        self.expect(1, f"{message} 256 MiB", EXPLAIN, huge)
        self.expect(1, f"{message} 256 MiB", BENCH, "--load", huge)
        self.expect(2, f"{message} 256 MiB", SIMULATOR, huge, self.write("tests", TEST))
        self.expect(2, f"{message} 64 MiB", SIMULATOR, huge, huge)
        self.expect(2, "over the limit of 64 MiB", SIMULATOR, huge, "/dev/zero")

    def test_tests(self) -> None:
        kernel = self.folder / "kernel.o"
        self.expect(0, "", *LLC, "-filetype=obj", "-o", kernel,
                    text="define amdgpu_kernel void @k() { ret void }")
        for message, text in [
                ("limit of 100000 tests", "[test]\n" * 100_001),
                ("limit of 64 MiB", f"[config]\nkernel_name: {'k' * MIB}\n" + "[test]\n" * 9999),
                ("to 256 MiB", TEST + "arg_in: 0 buffer char[268435457] random"),
                ("limit of 1 GiB",
                 TEST + "".join(f"arg_in: {n} buffer char[268435456] random\n" for n in range(5))),
                ("too many workgroups", TEST + "dimensions: 3\nglobal_size:" + " 4294967295" * 3)]:
            self.expect(2, message, SIMULATOR, kernel, self.write("tests", text))

    def test_code_objects(self) -> None:
        kernel = self.folder / "kernel.o"
        for message, text in [
                ("beyond the 256 MiB", "@v = addrspace(1) global [268435457 x i8] zeroinitializer"),
                ("more than 1 MiB of arguments",
                 "define amdgpu_kernel void @k(ptr addrspace(4) byref([1048577 x i8])){ret void}")]:
            self.expect(0, "", *LLC, "-filetype=obj", "-o", kernel, text=text)
            self.expect(2, message, SIMULATOR, kernel, self.write("tests", TEST))

    def test_saved_results(self) -> None:
        report = json.loads((Path(__file__).parents[2] / "bench/report-v1.json").read_text())
        report["settings"]["gpus"] *= 257
        for message, text in [("limit of 2 million", "[" + '{"":0},' * 2_000_001 + "0]"),
                              ("nested too deeply", "[" * 65 + "]" * 65),
                              ("more than 256 GPUs", json.dumps(report))]:
            self.expect(1, message, BENCH, "--load", self.write("report", text))


if __name__ == "__main__":
    unittest.main()
