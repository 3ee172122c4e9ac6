"""Finds a C compiler, and turns one file of C into a shared library."""

import ctypes
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from playrules._errors import SetupError
from playrules._install_hint import install_command
from playrules.native.loading import cache as libraries

COMPILE_SECONDS = 600

_FLAGS = ("-std=gnu11", "-shared", "-fPIC", "-fno-strict-aliasing", "-fvisibility=hidden", "-w")
# Fused arithmetic rounds differently, and a search should choose the same move on every processor.
_SAME_ROUNDING = ("-ffp-contract=off",)
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1")
# Zig would spend seconds building a C library, and by default calls a sanitizer's runtime at -O0.
_ZIG_FLAGS = ("-nostdlib", "-fno-sanitize=undefined", "-fno-stack-protector", "-g0")
_HOST_FLAGS = (("-march=native",), ("-mcpu=native",), ())
_CPU_FACTS = ("vendor_id", "model name", "flags", "Features", "CPU implementer", "CPU part", "isa")

_TRIAL = """
#include <stdint.h>
__attribute__((visibility("default"))) int trial(int a, int b) {
    int product;
    return __builtin_mul_overflow(a, b, &product) ? 0 : (int)(((unsigned __int128)product << 64) >> 64);
}
"""


class BuildError(SetupError):
    """The compiler failed or ran out of time, or its output could not be kept."""


class NoCompiler(BuildError):
    """This machine has no C compiler that works."""


@dataclass(frozen=True)
class CCompiler:
    command: tuple[str, ...]
    version: str
    flags: tuple[str, ...]


def find_compiler() -> CCompiler | None:
    """The first that builds a library which loads, of `$CC`, the system's and the `ziglang` package."""
    return _search()[0]


def build(source: str, *, sanitize: bool = False, optimise: int = 2) -> Path:
    """A shared library, from the cache if it is there. A sanitized one needs the runtime preloaded."""
    compiler, failures = _search()
    if compiler is None:
        advice = f"Install gcc or clang, or run `{install_command('native')}`."
        raise NoCompiler(" ".join(["The native engine needs a C compiler.", *failures, advice]))
    return _build(compiler, source, _options(sanitize, optimise))


def is_built(source: str, *, sanitize: bool = False, optimise: int = 2) -> bool:
    compiler = find_compiler()
    return bool(compiler and libraries.find(_key(compiler, source, _options(sanitize, optimise))))


def _options(sanitize: bool, optimise: int) -> tuple[str, ...]:
    return (f"-O{optimise}", *(_SANITIZERS if sanitize else ()))


def _commands() -> Iterator[tuple[str, ...]]:
    if chosen := os.environ.get("CC", "").strip():
        with suppress(ValueError):
            yield (chosen,) if shutil.which(chosen) else tuple(shlex.split(chosen))
    yield from ((path,) for name in ("cc", "gcc", "clang") if (path := shutil.which(name)))
    if find_spec("ziglang"):
        yield (sys.executable, "-P", "-m", "ziglang", "cc")


@cache
def _search() -> tuple[CCompiler | None, tuple[str, ...]]:
    """The compiler, and why each one before it was passed over."""
    failures: list[str] = []
    for command in _commands():
        try:
            return _tried(command), tuple(failures)
        except (BuildError, OSError) as error:
            failures.append(f"`{shlex.join(command)}` does not work ({str(error).rstrip('.')}).")
    return None, tuple(failures)


def _tried(command: tuple[str, ...]) -> CCompiler:
    with libraries.scratch() as scratch:
        version = _run([*command, "--version"], scratch)
    is_zig = any(Path(word).stem in ("zig", "ziglang") for word in command)
    flags = _FLAGS + _SAME_ROUNDING + (_ZIG_FLAGS if is_zig and sys.platform == "linux" else ())
    for host in _HOST_FLAGS:
        compiler = CCompiler(command, version, flags + host)
        try:
            library = _build(compiler, _TRIAL, ("-O0",))
            break
        except BuildError:
            if not host:
                raise
    trial = getattr(ctypes.CDLL(str(library)), "trial", None)
    if trial is None or trial(6, 7) != 42:
        raise BuildError("What it builds gives wrong answers.")
    return compiler


@cache
def _processor() -> str:
    """Machines may share a home folder, and code tuned for one processor can crash another."""
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8", errors="replace") as lines:
        if facts := {line for line in lines if line.startswith(_CPU_FACTS)}:
            return "".join(sorted(facts))
    return platform.node()


def _key(compiler: CCompiler, source: str, options: tuple[str, ...]) -> str:
    host = (sys.platform, platform.machine(), _processor())
    return libraries.digest(f"{(compiler, options, host)}\n{source}".encode())


def _build(compiler: CCompiler, source: str, options: tuple[str, ...]) -> Path:
    key = _key(compiler, source, options)
    try:
        if found := libraries.find(key):
            return found
        with libraries.scratch() as scratch:
            Path(scratch, "game.c").write_text(source, encoding="utf-8")
            _run([*compiler.command, *compiler.flags, *options, "game.c", "-o", "game.so"], scratch)
            return libraries.keep(key, Path(scratch, "game.so"))
    except OSError as error:
        raise BuildError(f"The library could not be built: {error.strerror}.") from error


def _run(command: Sequence[str], scratch: str) -> str:
    """Runs the compiler with all its files in `scratch`, and leaves none of its processes behind."""
    # A preloaded sanitizer is meant for this process, and would fail the compiler for its leaks.
    inherited = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    folders = dict.fromkeys(("TMPDIR", "ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), scratch)
    with subprocess.Popen(
        [os.path.abspath(shutil.which(command[0]) or command[0]), *command[1:]],
        cwd=scratch,
        env=inherited | folders,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=COMPILE_SECONDS)
        except BaseException as error:
            # The command is only a driver: its children do the work.
            with suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
            process.wait()
            if isinstance(error, subprocess.TimeoutExpired):
                raise BuildError(f"The C compiler took over {COMPILE_SECONDS} seconds.") from None
            raise
    if process.returncode:
        lines = output.strip().splitlines() or [f"exit status {process.returncode}"]
        reason = next((line for line in lines if "error" in line), lines[0])
        raise BuildError(f"The C compiler failed: {reason[:300]}")
    return output
