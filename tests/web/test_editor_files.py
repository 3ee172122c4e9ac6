"""The editor writes a file back as it found it, or not at all."""

import codecs
import os
from pathlib import Path

import pytest

import playrules
from playrules_runner.web.editor import files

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


def test_a_chinese_file_is_shown_and_saved_in_its_own_encoding(tmp_path):
    path, text = tmp_path / "game.yaml", "extends: war\nname: 战争游戏\n"
    path.write_bytes(text.encode("gbk"))
    copy = files.read(path)
    files.write(path, copy.text + "about: 比大小\n", copy.revision)
    assert (copy.text, path.read_bytes()) == (text, (text + "about: 比大小\n").encode("gbk"))


@pytest.mark.parametrize(
    ("before", "meanwhile", "text", "reason"),
    [
        (b"name: A\n", b"name: B\n", "name: C\n", "changed on disk"),
        (b"name: \xe9\n", None, "name: ♠\n", "in cp1252, which has no '♠'"),
        (b"name: \x01\x81\n", None, "name: C\n", "cannot be read as text"),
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
