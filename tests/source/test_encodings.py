"""A rule file gives the same game in each encoding that people save it in, and `check` names the encoding."""

import re
from importlib.resources import files

import pytest

import playrules

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# Read alone, several of these look more like another code page.
WESTERN = ["Café", "Sueca à mão", "£5", "½ point", "naïve", "Größe", "Œil", "“¡Órale!”", "•••• Süß ••••"]
TITLES = [*((encoding, "战争 à deux") for encoding in UNICODE), *(("cp1252", title) for title in WESTERN)]
OTHER_SCRIPTS = [
    ("gbk", "战争游戏", "两个玩家轮流翻牌"),
    ("big5", "戰爭遊戲", "兩個玩家輪流翻牌，點數大的贏得兩張牌。"),
    ("cp1251", "Пьяница", "Простая карточная игра для двух игроков."),
    ("koi8-r", "Пьяница", "Простая карточная игра для двух игроков."),
    ("shift_jis", "ババ抜き", "ジョーカーを最後まで持っていた人の負けです。"),
    ("euc-kr", "카드 게임", "두 사람이 하는 간단한 카드 게임입니다."),
]


def assert_same_game(folder, text, encoding, title):
    (folder / "plain.yaml").write_bytes(text.encode())
    (folder / "saved.yaml").write_bytes(text.encode(encoding))
    game, plain = playrules.load(folder / "saved.yaml"), playrules.load(folder / "plain.yaml")
    assert (game.name, game.resolved_text()) == (title, plain.resolved_text())


@pytest.mark.sweep
@pytest.mark.parametrize(("encoding", "title"), TITLES)
def test_a_title_is_read_in_a_whole_game_and_in_a_short_variant(tmp_path, encoding, title):
    whole = files("playrules.rules").joinpath("war.yaml").read_text(encoding="utf-8")
    for text in (re.sub("(?m)^name: .*", f"name: {title}", whole), f"extends: war\nname: {title}\n"):
        assert_same_game(tmp_path, text, encoding, title)


@pytest.mark.parametrize(("encoding", "title", "about"), OTHER_SCRIPTS)
def test_a_variant_written_in_another_script_is_read(tmp_path, encoding, title, about):
    assert_same_game(tmp_path, f"extends: war\nname: {title}\nabout: {about}\n", encoding, title)


def test_a_sign_late_in_a_long_file_is_read(tmp_path):
    assert_same_game(
        tmp_path, "extends: war\n" + "# A remark.\n" * 25_000 + "name: War ♠\n", "utf-8", "War ♠"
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
