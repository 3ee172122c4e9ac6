"""Drives `playrules lsp` with pygls's client, over stdio."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

RULES = Path(__file__).parents[2] / "rules"
PARENT = (RULES / "go_fish.yaml").read_text("utf-8")
MAIN = "from playrules_runner.cli import main; main()"
VARIANT = """extends: the parent.yaml
name: Variant
define:
  spare(p): count(p.hand) - book_size
routines:
  tidy_hand:
    do:
      - let held = who.hand
      - assert spare(who) < 60
      - LINE
"""


class Editor:
    def __init__(self, folder):
        self.folder, self.opened, self.published = folder, set(), {}
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("test", "1")

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.published[params.uri] = list(params.diagnostics)

        self.run(lambda: self.client.start_io(sys.executable, "-c", MAIN, "lsp", "--stdio"))
        start = lsp.InitializeParams(capabilities=lsp.ClientCapabilities(), root_uri=folder.as_uri())
        self.run(lambda: self.client.initialize_async(start))

    def run(self, action):
        async def acting():
            result = action()
            return result and await asyncio.wait_for(result, 60)

        return self.loop.run_until_complete(acting())

    def write(self, text, name="my variant.yaml"):
        """Returns the document, and the position of the `¦` in the text."""
        uri = name if ":" in name else (self.folder / name).as_uri()
        rows = text.partition("¦")[0].split("\n")
        text = text.replace("¦", "")
        if uri in self.opened:
            change = lsp.DidChangeTextDocumentParams(
                text_document=lsp.VersionedTextDocumentIdentifier(uri=uri, version=2),
                content_changes=[lsp.TextDocumentContentChangeWholeDocument(text=text)],
            )
            self.run(lambda: self.client.text_document_did_change(change))
        else:
            item = lsp.TextDocumentItem(uri=uri, language_id="yaml", version=1, text=text)
            self.run(lambda: self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item)))
        self.opened.add(uri)
        position = lsp.Position(len(rows) - 1, len(rows[-1].encode("utf-16-le")) // 2)
        return {"text_document": lsp.TextDocumentIdentifier(uri), "position": position}

    def close_all(self):
        while self.opened:
            params = lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(self.opened.pop()))
            self.run(lambda params=params: self.client.text_document_did_close(params))

    def ask(self, request, *written):
        params = getattr(lsp, f"{request.title()}Params")(**self.write(*written))
        return self.run(lambda: getattr(self.client, f"text_document_{request}_async")(params))

    def errors(self, name, count):
        uri = name if ":" in name else (self.folder / name).as_uri()
        for _ in range(200):
            found = [each for each in self.published.get(uri, []) if each.severity == 1]
            if len(found) == count:
                return found
            self.run(lambda: asyncio.sleep(0.05))
        raise AssertionError(self.published)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lsp").resolve() / "my gämes"
    folder.mkdir()
    (folder / "the parent.yaml").write_text(PARENT, "utf-8")
    for name in ("my variant.yaml", "child.yaml"):
        (folder / name).touch()
    editor = Editor(folder)
    yield editor
    editor.run(lambda: editor.client.shutdown_async(None))
    editor.run(lambda: editor.client.exit(None))
    editor.run(editor.client.stop)
    editor.loop.close()


@pytest.fixture
def editor(running):
    yield running
    running.close_all()


def variant(line):
    return VARIANT.replace("LINE", line)


@pytest.mark.parametrize(
    ("line", "present", "absent"),
    [
        ("¦", "move shuffle each", "who"),
        ("move ¦", "held who stock book_size spare count book", "shuffle catch"),
        ("move who.¦", "hand books score", "stock"),
        ("if count(who.ha¦", "hand", "stock"),
        ("if any(c for c in held if c.¦", "rank suit", "hand"),
        ("assert any(c.¦ for c in held)", "rank", "hand"),
        ("each p in players: set p.¦", "score", "rank"),
        ("set ¦", "held direction", "move"),
        ("run ¦", "tidy_hand", "held"),
        ("say 🂡🂡 e\u0301 {top(held).¦", "suit", "hand"),
        ("say plain ¦", "", "held move"),
        ("gather # who.¦", "", "hand"),
    ],
)
def test_completion_on_an_unfinished_line(editor, line, present, absent):
    labels = {item.label for item in editor.ask("completion", variant(line))}
    assert set(present.split()) <= labels
    assert not labels & set(absent.split())


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("assert book_¦size > 0", "`book_size: number` (option)\n\nCards in a book"),
        ("reveal he¦ld", "held: list of card"),
        ("reveal to¦p(held)", "top(list of T, number)"),
        ("shu¦ffle stock", "random order"),
        ("say 🂡🂡🂡🂡🂡🂡🂡 {who.scor¦e}", "score: number"),
        ("assert spa¦re(who) > 0", "spare(p): number"),
    ],
)
def test_hover(editor, line, shown):
    assert shown in editor.ask("hover", variant(line)).contents.value


@pytest.mark.parametrize("about", ["![x](http://example.invalid/x.png)", "<img src=x>"])
def test_a_files_words_are_not_rendered_as_links_or_images(editor, about):
    text = variant("run tidy¦_hand(who)").replace("  tidy_hand:\n", f"  tidy_hand:\n    about: '{about}'\n")
    contents = editor.ask("hover", text).contents
    assert about in contents.value
    assert contents.kind == lsp.MarkupKind.PlainText


@pytest.mark.parametrize(
    ("text", "file", "there"),
    [
        (variant("reveal who.bo¦oks"), "the parent.yaml", "books: {per"),
        (variant("reveal w¦ho.books"), "the parent.yaml", "who: player"),
        (variant("run tidy¦_hand(who)"), "the parent.yaml", "tidy_hand:"),
        (variant("reveal he¦ld"), "my variant.yaml", "held = "),
        ("extends: the pa¦rent.yaml\n", "the parent.yaml", "# yaml"),
    ],
    ids=["zone", "input", "routine", "let", "extends"],
)
def test_definition(editor, text, file, there):
    [found] = editor.ask("definition", text)
    assert found.uri == (editor.folder / file).as_uri()
    lines = (PARENT if file == "the parent.yaml" else text).split("\n")
    assert lines[found.range.start.line][found.range.start.character :].startswith(there)


def test_definition_reaches_parts_and_packs(editor):
    game = RULES.resolve() / "sanguosha.yaml"
    included = game.read_text("utf-8").replace("sanguosha/damage", "sanguosha/¦damage")
    assert editor.ask("definition", included, game.as_uri())[0].uri.endswith("sanguosha/damage.yaml")
    editor.close_all()
    [pack] = editor.ask("definition", "extends: sanguosha\npacks: [gen¦erals]\n", "child.yaml")
    assert pack.uri.endswith("sanguosha/generals.yaml")


def test_an_untitled_buffer_can_extend_a_file(editor):
    assert "hand" in {item.label for item in editor.ask("completion", variant("move who.¦"), "untitled:2")}


def test_diagnostics_in_an_untitled_buffer(editor):
    editor.write(PARENT.replace("reveal catch", "reveal cacth"), "untitled:3")
    assert "cacth" in editor.errors("untitled:3", 1)[0].message


def test_diagnostics_come_and_go(editor):
    line = "say 🂡 e\u0301 {hled}"
    editor.write(variant(line).replace("\n", "\r\n"), "my variant.yaml")
    [error] = editor.errors("my variant.yaml", 1)
    assert error.code == "unknown-name"
    assert error.range == lsp.Range(lsp.Position(9, 19), lsp.Position(9, 23))
    editor.write(variant("reveal held"), "my variant.yaml")
    assert editor.errors("my variant.yaml", 0) == []


def test_an_unsaved_fault_in_a_parent_shows_there_and_at_extends(editor):
    editor.write("name: Child\nextends: the parent.yaml\n", "child.yaml")
    editor.write(PARENT.replace("reveal catch", "reveal cacth"), "the parent.yaml")
    assert "cacth" in editor.errors("the parent.yaml", 1)[0].message
    [error] = editor.errors("child.yaml", 1)
    assert (error.range.start.line, "the parent.yaml" in error.message) == (1, True)


def test_other_yaml_is_left_alone(editor):
    others = {"ci.yaml": "name: CI\non: [push\njobs: ¦\n", "lint.yaml": "extends: default\nrules: ¦\n"}
    for name, text in others.items():
        assert not editor.ask("completion", text, name)
    editor.write("extends: go_fsh\nname: Typo\n", "typo.yaml")
    editor.errors("typo.yaml", 1)
    assert not {(editor.folder / name).as_uri() for name in others} & editor.published.keys()


def test_without_pygls_it_says_how_to_install_it():
    hidden = f"import sys; sys.modules['pygls'] = None; {MAIN}"
    done = subprocess.run([sys.executable, "-c", hidden, "lsp"], capture_output=True, text=True, input="")
    assert done.returncode == 2
    assert "pip install" in done.stderr and "[lsp]" in done.stderr
