"""A rule file gives the same game in each encoding that people save it in, and `check` names the encoding."""

import re
import subprocess
import sys
from importlib.resources import files

import pytest

import playrules

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# Read alone, several of these look more like another code page.
WESTERN = ["Café", "Belote à deux", "£5", "½ point", "naïve", "Größe", "Œil", "“¡Órale!”", "•••• Süß ••••"]
TITLES = [
    *((encoding, "战争 à deux") for encoding in UNICODE),
    *(("cp1252", title) for title in WESTERN),
    ("gbk", "战争游戏"),
    ("big5", "戰爭遊戲"),
    ("cp1251", "Пьяница"),
    ("koi8-r", "Карточная игра"),
    ("shift_jis", "ババ抜き"),
    ("euc-kr", "카드 게임입니다"),
]


@pytest.mark.parametrize(("encoding", "title"), TITLES)
def test_a_title_is_read_in_a_whole_game_and_in_a_short_variant(tmp_path, encoding, title):
    whole = files("playrules.rules").joinpath("war.yaml").read_text(encoding="utf-8")
    for text in (re.sub("(?m)^name: .*", f"name: {title}", whole), f"extends: war\nname: {title}\n"):
        (tmp_path / "plain.yaml").write_bytes(text.encode())
        (tmp_path / "saved.yaml").write_bytes(text.encode(encoding))
        game = playrules.load(tmp_path / "saved.yaml")
        assert (game.name, game.resolved_text()) == (
            title,
            playrules.load(tmp_path / "plain.yaml").resolved_text(),
        )


@pytest.mark.parametrize(
    ("encoding", "title", "named"),
    [("utf-8-sig", "Café", None), ("utf-16-be", "Café", "utf-16-be"), ("gbk", "战争游戏", "gb18030")],
)
def test_check_names_the_encoding_of_a_game_and_of_its_pack(tmp_path, encoding, title, named):
    (tmp_path / "game").mkdir()
    (tmp_path / "game.yaml").write_bytes(f"extends: pig\nname: {title}\n".encode(encoding))
    (tmp_path / "game/more.yaml").write_bytes(f"pack_for: ../game.yaml\nname: {title}\n".encode(encoding))
    found = playrules.check(tmp_path / "game.yaml", games=0)
    assert playrules.load(tmp_path / "game.yaml").packs == {"more": False}
    assert [(each.code, each.line, f"as {named}." in each.message) for each in found] == (
        [("file-encoding", 2, True)] * 2 if named else []
    )


def test_utf8_is_read_without_starting_the_detector(rule_file):
    script = "import playrules, sys; playrules.load(sys.argv[1]); sys.exit('chardet' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, rule_file("extends: pig\nname: 战争")], check=True)
