"""Finding a compiler, and the cache of what it builds."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from playrules.native.loading import cache, toolchain

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a system compiler")


def source(number=1):
    return f"""
        #include <stddef.h>
        #include <stdint.h>
        int hidden(void) {{ return 0; }}
        __attribute__((visibility("default"))) int answer(int size) {{
            void *escape[5];
            char from[64] = {{{number}}}, to[64];
            if (__builtin_setjmp(escape)) return -1;
            __builtin_memcpy(to, from, (size_t)size);
            return to[0] + (int)(((__int128)size * size) >> 64);
        }}
    """


def answer(library):
    return ctypes.CDLL(str(library)).answer(8)


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    """An empty cache, and no memory of a compiler."""
    monkeypatch.setenv("PLAYRULES_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CC", raising=False)
    toolchain._search.cache_clear()
    yield tmp_path / "cache" / "native"
    toolchain._search.cache_clear()


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Makes a shell script the chosen compiler."""

    def choose(text):
        path = tmp_path / "my compiler"
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o700)
        monkeypatch.setenv("CC", str(path))

    return choose


@pytest.fixture
def stalling(script, tmp_path):
    """A compiler whose child never finishes the word `stall`. Returns the file of that child's number."""
    child = tmp_path / "child"
    script(f'grep -qs stall game.c || exec cc "$@"\necho half > game.so\nsleep 60 & echo $! > {child}\nwait')
    return child


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_ended(child):
    state = subprocess.run(["ps", "-o", "stat=", "-p", child.read_text().strip()], capture_output=True)
    return state.stdout.strip()[:1] in (b"", b"Z")


def test_a_library_is_built_once_and_exports_only_what_it_marks():
    assert not toolchain.is_built(source())
    library = toolchain.build(source())
    inode = library.stat().st_ino
    assert answer(library) == 1
    assert not hasattr(ctypes.CDLL(str(library)), "hidden")
    assert toolchain.is_built(source())
    assert toolchain.build(source()).stat().st_ino == inode


def test_an_entry_serves_one_source_with_one_set_of_flags_on_one_processor(monkeypatch):
    toolchain.build(source())
    assert not toolchain.is_built(source(2))
    assert not toolchain.is_built(source(), optimise=0)
    assert not toolchain.is_built(source(), sanitize=True)
    monkeypatch.setattr(toolchain, "_processor", lambda: "another")
    assert not toolchain.is_built(source())


@pytest.mark.parametrize("optimise", [0, 2])
def test_ziglang_serves_where_the_system_has_no_compiler(monkeypatch, optimise):
    pytest.importorskip("ziglang")
    monkeypatch.setenv("PATH", "")
    assert "ziglang" in toolchain.find_compiler().command
    assert answer(toolchain.build(source(3), optimise=optimise)) == 3


@pytest.mark.parametrize("text", ["exit 1", "exit 0", "echo junk > game.so", r"printf '\377\033[2J'; exit 3"])
def test_a_broken_compiler_is_passed_over_or_named(script, monkeypatch, text):
    script(text)
    assert toolchain.find_compiler().command == (shutil.which("cc"),)

    toolchain._search.cache_clear()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(toolchain, "find_spec", lambda name: None)
    assert toolchain.find_compiler() is None
    assert not toolchain.is_built(source())
    with pytest.raises(toolchain.NoCompiler, match=r"my compiler.* does not work.*\[native\]") as caught:
        toolchain.build(source())
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("setting", ["no-such-compiler", "cc 'unclosed", " "])
def test_a_senseless_choice_of_compiler_is_passed_over(monkeypatch, setting):
    monkeypatch.setenv("CC", setting)
    assert toolchain.find_compiler().command == (shutil.which("cc"),)


def test_a_compiler_that_cannot_tune_for_the_host_is_still_used(script):
    script('case "$*" in *=native*) exit 1;; esac\nexec cc "$@"')
    assert toolchain.find_compiler().command == (os.environ["CC"],)
    assert answer(toolchain.build(source())) == 1


def test_a_refused_source_gives_the_reason_and_leaves_nothing(entries):
    toolchain.find_compiler()
    before = set(entries.iterdir())
    with pytest.raises(toolchain.BuildError, match="undeclared"):
        toolchain.build("int f(void) { return missing; }")
    assert set(entries.iterdir()) == before


@pytest.mark.parametrize("damage", [lambda data: data[:2000], lambda data: data[:-1] + b"\x55"])
def test_a_damaged_entry_is_rebuilt(damage):
    library = toolchain.build(source(4))
    library.write_bytes(damage(library.read_bytes()))
    assert not toolchain.is_built(source(4))
    assert answer(toolchain.build(source(4))) == 4


def test_builds_of_one_source_may_race(entries):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: answer(toolchain.build(source(5))), range(4))) == [5] * 4
    assert all(path.suffix == ".so" for path in entries.iterdir())


@pytest.mark.parametrize("inner", ["", "native"])
def test_a_folder_that_others_can_write_is_not_used(entries, inner):
    entries.mkdir(parents=True)
    (entries.parent / inner).chmod(0o777)
    library = toolchain.build(source(6))
    assert answer(library) == 6
    assert library.parent.stat().st_mode & 0o077 == 0
    assert not list(entries.iterdir())


def test_the_least_recently_used_entries_and_abandoned_builds_are_dropped(entries, monkeypatch):
    used, unused = toolchain.build(source(1)), toolchain.build(source(2))
    (abandoned := entries / "building-killed").mkdir()
    for age, path in enumerate([abandoned, used, unused]):
        os.utime(path, (age, age))
    toolchain.build(source(1))
    monkeypatch.setattr(cache, "MOST_BYTES", sum(path.stat().st_size for path in entries.glob("*.so")))
    newest = toolchain.build(source(3))
    assert [path.exists() for path in (used, newest, unused, abandoned)] == [True, True, False, False]


def test_a_compiler_that_takes_too_long_is_stopped(stalling, entries, monkeypatch):
    toolchain.find_compiler()
    monkeypatch.setattr(toolchain, "COMPILE_SECONDS", 1)
    with pytest.raises(toolchain.BuildError, match="took over"):
        toolchain.build("stall")
    assert soon(lambda: has_ended(stalling))
    assert not list(entries.glob("building-*"))


def test_ctrl_c_leaves_no_compiler_and_no_half_file(stalling, entries):
    program = "from playrules.native.loading.toolchain import build; build('stall')"
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as process:
        assert soon(lambda: stalling.exists() and stalling.read_text())
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
    assert soon(lambda: has_ended(stalling))
    assert not list(entries.glob("building-*"))
    assert not toolchain.is_built("stall")
