"""The editor writes a file back as it found it, or not at all."""

import asyncio
import codecs
import os
import time
from functools import partial
from pathlib import Path

import pytest

import playrules
from playrules_runner.web.editor import files
from playrules_runner.web.worker import Unanswered, Worker

TEXT = "extends: pig\nname: Café\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_a_save_keeps_the_encoding_line_ends_and_mode(tmp_path, mark, encoding, line_end):
    path = tmp_path / "game.yaml"
    path.write_bytes(mark + TEXT.replace("\n", line_end).encode(encoding))
    path.chmod(0o640)
    copy = files.read(path)
    assert copy.text == TEXT
    revision = files.write(path, TEXT + "about: Né\n", copy.revision)
    assert path.read_bytes() == mark + (TEXT + "about: Né\n").replace("\n", line_end).encode(encoding)
    assert (revision, path.stat().st_mode & 0o777) == (files.read(path).revision, 0o640)
    assert os.listdir(tmp_path) == ["game.yaml"]


@pytest.mark.parametrize(
    ("before", "meanwhile", "text", "reason"),
    [
        (b"name: A\n", b"name: B\n", "name: C\n", "changed on disk"),
        (b"name: \xe9\n", None, "name: ♠\n", "in cp1252, which has no '♠'"),
        (b"name: \x81\n", None, "name: C\n", "cannot be read as text"),
        (b"name: A\n", None, "#" * 1_000_001, "no larger than 1 MB"),
    ],
    ids=["changed", "unencodable", "undecodable", "large"],
)
def test_a_refused_save_leaves_the_file_alone(tmp_path, before, meanwhile, text, reason):
    path = tmp_path / "game.yaml"
    path.write_bytes(before)
    revision = files.read(path).revision
    path.write_bytes(meanwhile or before)
    with pytest.raises(files.NotSaved, match=reason):
        files.write(path, text, revision)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (meanwhile or before, ["game.yaml"])


def test_a_bundled_game_is_never_overwritten():
    path = Path(playrules.Workspace({}).files("pig")[0])
    with pytest.raises(files.NotSaved, match="bundled"):
        files.write(path, files.read(path).text, files.read(path).revision)


@pytest.mark.parametrize(
    ("seconds", "gives_up", "reason"), [(0.5, False, "Stopped after"), (600, True, "Cancelled")]
)
def test_an_endless_job_is_stopped_and_its_process_ended(seconds, gives_up, reason):
    async def stop_a_job():
        worker, asked = Worker(seconds), []

        async def is_abandoned():
            asked.append(True)
            return gives_up and len(asked) > 1

        job = asyncio.ensure_future(worker.run(partial(time.sleep, 600), is_abandoned))
        while not worker._process:
            await asyncio.sleep(0.01)
        process = worker._process
        with pytest.raises(Unanswered, match=reason):
            await job
        assert process.returncode is not None

    asyncio.run(stop_a_job())
