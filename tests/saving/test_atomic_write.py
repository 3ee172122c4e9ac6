"""A save clears what a killed one left, and spoils none that is under way."""

import os

import pytest

from playrules._atomic_write import replace_file


def test_only_this_files_leftovers_are_cleared(tmp_path):
    kept = [".game1.json.abcd_123.tmp", ".game[1].json.notes.tmp"]
    for name in (".game[1].json.abcd_123.tmp", *kept):
        (tmp_path / name).touch()
    replace_file(tmp_path / "game[1].json", b"new")
    assert sorted(os.listdir(tmp_path)) == [*kept, "game[1].json"]


def test_a_save_that_another_overtakes_still_succeeds(tmp_path):
    path, others = tmp_path / "game.json", [b"second"]

    def overtake(_):
        if others:
            replace_file(path, others.pop())

    replace_file(path, b"first", overtake)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"first", ["game.json"])


def test_another_missing_file_is_an_error_and_no_reason_to_retry(tmp_path):
    with pytest.raises(FileNotFoundError):
        replace_file(tmp_path / "game.json", b"new", lambda _: os.stat(tmp_path / "gone"))
    assert os.listdir(tmp_path) == []
