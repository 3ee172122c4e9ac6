"""The editor's routes touch only the game's own files, and no draft holds up a table."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.server import GUEST, QUICK, running

HOUSE = "extends: pig\nname: House Pig\n"
PACK = "pack_for: ../house.yaml\noptions:\n  bonus: {default: 1, range: 1..9}\n"
OTHER = "extends: pig\nname: Private\ndefine: {secret_name: oops}\n"
ENDLESS = (
    HOUSE
    + "win:\n  reached_the_target: {ends_when: false}\nphases:\n  play:\n    actions:\n      roll: remove\n"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("routes")
    (folder / "house").mkdir()
    for name, text in {"house.yaml": HOUSE, "house/extras.yaml": PACK, "other.yaml": OTHER}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with running(folder / "data", folder / "house.yaml", limits=QUICK | {"DRAFT_TRIAL_TIME": 3}) as started:
        yield started


def ask(server, what, draft=HOUSE, **data):
    return server.request(f"/api/editor/house/{what}", {"drafts": {"house.yaml": draft}} | data)


def test_only_the_games_own_files_are_listed_read_or_written(server, folder):
    files = server.request("/api/editor/house/files").json["files"]
    listed = {each["name"]: each["savable"] for each in files}
    assert listed == {"house.yaml": True, "pig.yaml (bundled)": False, "house/extras.yaml": True}
    [found] = ask(server, "check", "extends: other.yaml\nname: X\n").json["diagnostics"]
    assert found["message"] == "`other.yaml` is not one of the open files."
    assert "no pack" in ask(server, "setup", packs={str(folder / "other.yaml"): True}).json["fault"]
    assert ask(server, "check", drafts={"other.yaml": ""}).status == 404
    for name in ("other.yaml", "new.yaml", str(folder / "house.yaml")):
        assert ask(server, "save", file=name, text="#").status == 404
    assert "changed on disk" in ask(server, "save", file="house.yaml", text="#", revision="old").json["fault"]
    assert [(folder / name).read_text() for name in ("house.yaml", "other.yaml")] == [HOUSE, OTHER]


def test_a_pack_is_played_from_its_draft_and_a_choice_that_is_gone_is_dropped(server):
    drafts = {"house/extras.yaml": PACK.replace("default: 1", "default: 4")}
    table = ask(server, "table", drafts=drafts, packs={"extras": True}, seats=["human", "random"]).json
    options = server.sit(table["links"]["P1"]).hello["game"]["options"]
    assert {each["name"]: each["value"] for each in options}["bonus"] == 4
    setup = ask(server, "setup", players=3, options={"gone": 1}, lenient=True).json
    assert setup["choice"] == {"players": 3, "options": {}, "packs": {}}


@pytest.mark.parametrize("draft", ["", "name: [", "just: words"])
def test_text_that_is_no_rule_file_is_an_error_and_opens_no_table(server, draft):
    assert [each["severity"] for each in ask(server, "check", draft).json["diagnostics"]] == ["error"]
    assert "error" in ask(server, "table", draft, seats=["human", "random"]).json["fault"]


def test_a_table_from_the_lobby_is_never_replaced(server):
    link = server.table("pig", ["human", "human"])["P1"]
    ask(server, "table", seats=["human", "random"], replaces=link)
    assert server.sit(link).hello["seat"] == "P1"


def test_an_endless_simulation_is_stopped_while_play_and_checks_go_on(server):
    player = server.sit(server.table("pig", ["human", "random"])["P1"])
    ask(server, "check")
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(ask, server, "simulate", ENDLESS, games=100)
        assert player.move("hold")["events"]
        assert "diagnostics" in ask(server, "check", ENDLESS).json
        assert not run.done()
        assert run.result().json["fault"].startswith("Stopped after 3 seconds")


@pytest.mark.parametrize("what", ["check", "completions", "setup", "table", "tests", "simulate", "save"])
def test_a_guest_is_refused(server, what):
    assert server.request(f"/api/editor/house/{what}", {}, GUEST).status == 403
