"""From a new game to its download, in the editor."""

import zipfile

import pytest

import playrules
from support.editor import HOUSE, append, choose, code, new_game, rewrite_line, save
from support.server import running


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("making")


@pytest.fixture(scope="module")
def server(folder):
    with running(folder / "data", cwd=folder) as started:
        yield started


def set_up(page, change):
    page.get_by_role("button", name="Set up").click()
    change(page.get_by_role("dialog"))
    page.get_by_role("dialog").get_by_role("button", name="Start").click()


def test_a_new_games_card_list_is_edited_by_row_and_column(server, folder, page, expect, tmp_path):
    page.goto(f"{server.url}/static/editor/new.html")
    page.get_by_label("Name").fill("Dragon Market")
    page.get_by_label("Start from").select_option("card list")
    expect(page.locator("#where")).to_contain_text(str(folder))
    page.get_by_role("button", name="Create").click()
    page.get_by_label("File", exact=True).select_option("dragon_market.csv")
    append(page, "Wizard,1,lots,Knows things.\n")
    page.get_by_role("button", name="dragon_market.csv, row 6, column C").click()
    expect(page.locator(".cm-lintRange-error")).to_have_text("lots")
    rewrite_line(page, "Wizard", "Wizard,1,9,Knows things.")
    expect(page.locator("#verdict")).to_have_text("No problems")

    with page.expect_download() as download:
        choose(page, "Download the game")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    assert (
        playrules.load(tmp_path / "dragon_market/dragon_market.yaml").start(1).evaluate("wizard.points") == 9
    )
    save(page, expect)
    assert (folder / "dragon_market.csv").read_text().endswith("Wizard,1,9,Knows things.\n")


@pytest.mark.slow
def test_a_variant_is_started_from_its_parent_on_a_phone(server, folder, new_page, expect):
    page = new_page(phone=True)
    page.goto(f"{server.url}/edit/pig")
    choose(page, "Make a variant")
    page.get_by_label("Name").fill("Quick Pig")
    page.get_by_role("button", name="Create").click()
    expect(code(page)).to_contain_text("name: Quick Pig")
    assert "extends: pig\n" in (folder / "quick_pig.yaml").read_text()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.slow
def test_the_set_up_is_told_gives_way_to_an_edit_and_decides_what_one_file_holds(
    server, folder, page, expect
):
    path, url = new_game(server, folder)
    path.with_suffix("").mkdir()
    (path.with_suffix("") / "extras.yaml").write_text(f"pack_for: ../{path.name}\n")
    page.goto(f"{url}#{path.stem}%2Fextras.yaml")
    append(page, "options: {bonus: {default: 4}}\n")
    with page.expect_download():
        choose(page, "Download as one file")
    expect(page.locator("#notices")).to_contain_text("lacks the packs that are off at the table: extras")

    set_up(
        page, lambda dialog: (dialog.get_by_label("Target").fill("50"), dialog.get_by_label("Extras").check())
    )
    status = page.locator("#table-status")
    expect(status).to_have_text("Playing these rules, with target set to 50, extras on.")
    with page.expect_download() as download:
        choose(page, "Download as one file")
    assert "bonus: {default: 4}" in download.value.path().read_text()
    page.get_by_label("File", exact=True).select_option(path.name)
    rewrite_line(page, "target", "target: {default: 20}")
    expect(status).to_have_text("Playing these rules, with extras on.")


def test_keys_complete_a_whole_word_and_save_from_the_table(server, folder, page, expect):
    path, url = new_game(server, folder)
    page.goto(url)
    expect(page.locator("#table-status")).to_have_text("Playing these rules.")
    append(page, "define:\n  lead: P1.scroe")
    expect(page.locator("#table-status")).to_contain_text("waits for the errors")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Control+Space"):
        page.keyboard.press(key)
    expect(page.locator(".cm-tooltip-autocomplete [aria-selected]")).to_contain_text("score")
    page.wait_for_timeout(100)  # A list takes no keys in its first 75 ms.
    page.keyboard.press("Tab")
    expect(page.locator(".cm-line").last).to_have_text("  lead: P1.score")
    expect(page.locator("#table-status")).to_have_text("Playing these rules.")
    page.frame_locator("iframe").get_by_role("button", name="Hold").wait_for()
    page.locator("iframe").click(position={"x": 5, "y": 200})
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert path.read_text() == HOUSE + "define:\n  lead: P1.score"


@pytest.mark.slow
def test_inviting_to_a_faulty_draft_says_why_not(server, folder, page, expect):
    path, url = new_game(server, folder, HOUSE + "define: {x: oops}\n")
    page.goto(url)
    expect(page.locator("#verdict")).to_have_text("1 error")
    page.get_by_role("button", name="Invite").click()
    expect(page.locator("#table-status")).to_contain_text(
        f"The rules have an error, in line 8 of {path.name}."
    )


@pytest.mark.slow
def test_a_simulation_with_search_reports(server, folder, page, expect):
    page.goto(new_game(server, folder)[1])
    page.get_by_role("button", name="Simulation").click()
    page.get_by_label("Bots").select_option("search")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("#simulation").get_by_role("status")).to_contain_text("were search:", timeout=70_000)


def test_with_no_such_game_the_page_says_where_to_go(server, page, expect, console_errors):
    assert page.goto(f"{server.url}/edit/gone").status == 404
    expect(page.locator("#trouble")).to_have_text("There is no such game here.")
    expect(page.get_by_role("link", name="make a new one")).to_be_visible()
    page.close()
    console_errors[:] = [each for each in console_errors if "404" not in each]


def test_an_included_file_is_blamed_for_its_own_fault_until_it_is_mended(server, folder, page, expect):
    (folder / "bit.yaml").write_text("about: A bit more.\n")
    path, url = new_game(server, folder, HOUSE + "include: [bit.yaml]\n")
    page.goto(url)
    for _ in range(2):
        expect(page.locator("#verdict")).to_have_text("1 error")
        expect(page.locator("body")).to_contain_text("A part needs part_of")
        expect(page.locator("body")).not_to_contain_text("save first", ignore_case=True)
        page.reload()
    (folder / "bit.yaml").write_text(f"part_of: {path.name}\n")
    expect(page.locator("#table-status")).to_have_text("Playing these rules.")
    expect(page.get_by_label("File", exact=True)).to_contain_text("bit.yaml")


def test_the_lobby_has_the_name_that_was_saved(server, folder, page, expect):
    page.goto(new_game(server, folder)[1])
    rewrite_line(page, "name:", "name: Renamed Pig")
    save(page, expect)
    page.goto(server.url)
    expect(page.get_by_role("button", name="Set up Renamed Pig")).to_be_visible()
