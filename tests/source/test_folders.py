"""A folder's rule files are found among other tools' YAML, however broken they are."""

import os

import pytest

import playrules

FOREIGN = {
    "mkdocs": "site_name: Games\nnav: [index.md]\nmarkdown_extensions:\n  - emoji: !!python/name:a.b\n",
    "conda": "name: games\ndependencies: [python]\n",
    "conda recipe": "{% set v = 1 %}\npackage: {name: a}\nsource: {url: b}\nbuild: {}\nabout: {}\n",
    "compose": "name: games\ninclude:\n  - lint.yml\nservices:\n  web: {extends: {service: base}}\n",
    "workflow": "name: CI\non: [push]\njobs: {}\n",
    "eslint": "extends: standard\nrules: {semi: off}\n",
    "eslint with a list": "extends:\n  - eslint:recommended\n",
    "eslint with a path": "extends: ./lint.yml\nrules: {}\n",
    "documents": "---\napiVersion: v1\nkind: Pod\n---\napiVersion: v1\nkind: Service\n",
    "tags": "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  name: !Ref a\n",
    "playbook": "- name: Deploy\n  hosts: all\n- hosts: web\n",
    "buildspec": "version: 0.2\nphases:\n  build: {commands: [make]}\n",
    "electron": "appId: a\nwin: {target: nsis}\nmac: {}\n",
    "json": '{"openapi": "3.1.0", "info": {"name": "a", "win": 1, "zones": 2}}',
}
BROKEN = {
    "empty": "",
    "a comment": "# Rummy, some day\n",
    "prose": "Deal seven cards each\n",
    "only a name": "name: Rummy\n",
    "misspelt": "Name: Rummy\nplayer: 2\nphase: {}\n",
    "with keys of its own": "title: Rummy\nauthor: Me\nversion: 1\nplayers: 2\n",
    "inner keys": "title: Rummy\nareas:\n  hand: {seen_by: owner}\n",
    "not yaml": "name: [Rummy\nplayers: 2\n\tphases:\n",
    "two documents": "extends: war\n---\nname: Again\n",
    "a misspelt parent": "extends: go_fsh\n",
    "no suffix": "extends: my_game\n",
    "a lost parent": "extends: gone.yaml\ntarget: 50\n",
    "its own parent": "extends: game.yaml\n",
    "a foreign parent": "extends: lint.yml\nname: Odd\n",
    "loose options": "extends: pig\ntarget: 50\nsides: 8\n",
    "loose options over a file": "extends: 'the base.yaml'  # ours\ntarget: 50\nsides: 8\n",
    "indented": "  extends: pig\n  target: 50\n",
    "a list": "- extends: pig\n- name: Listed\n",
    "json": '{"extends": "pig", "target": 50}',
    "a schema comment": "# yaml-language-server: $schema=rules.schema.json\ntitle: Rummy\n",
}


@pytest.fixture
def folder(rule_file, tmp_path):
    rule_file("rules: {semi: off}\n", "lint.yml")
    rule_file("extends: pig\n", "the base.yaml")
    return tmp_path


@pytest.mark.parametrize("text", FOREIGN.values(), ids=FOREIGN)
def test_other_yaml_is_passed_over_and_named_unless_it_is_asked_for(folder, rule_file, text, caplog):
    path = rule_file(text, "other.yml")
    assert playrules.rule_files(folder) == [str(folder / "the base.yaml")]
    assert [message.endswith(f"lint.yml and {path}") for message in caplog.messages] == [True]
    assert playrules.check(path, games=0)[0].severity == "error"
    assert playrules.Workspace({str(path): text}).diagnostics(str(path)) == []


@pytest.mark.parametrize("text", BROKEN.values(), ids=BROKEN)
def test_a_broken_rule_file_is_reported(folder, rule_file, text):
    path = rule_file("")
    path.write_text(text)
    assert str(path) in playrules.rule_files(folder)
    assert playrules.run_tests(path).errors


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_keys_are_found_in_any_encoding(tmp_path, encoding):
    (tmp_path / "a.yaml").write_text('"extends" : pig\rtarget: 1\rsides: 2\r', encoding)
    (tmp_path / "b.yaml").write_text("site_name: Games\r\n", encoding)
    assert playrules.rule_files(tmp_path) == [str(tmp_path / "a.yaml")]


def test_installed_packages_are_passed_over_unless_named(rule_file, tmp_path, caplog):
    rule_file("", "env/pyvenv.cfg")
    for name in ("env/lib/a.yaml", "web/node_modules/a.yaml", ".hidden/a.yaml", "mine/a.YML"):
        rule_file("extends: pig\n", name)
    assert playrules.rule_files(tmp_path) == [str(tmp_path / "mine/a.YML")]
    assert caplog.messages[0].endswith(f"env{os.sep} and {tmp_path / 'web/node_modules'}{os.sep}")
    assert playrules.rule_files(tmp_path / "env") == [str(tmp_path / "env/lib/a.yaml")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_what_cannot_be_read_is_reported(tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    (tmp_path / "link.yaml").symlink_to("gone.yaml")
    assert [found.code for found in playrules.check(tmp_path)] == ["unreadable-file"] * 2


def test_other_yaml_is_never_quoted_for_being_extended(rule_file):
    rule_file("version: 1\npassword: hunter2\nphases: {}\n", "private.yaml")
    [found] = playrules.check(rule_file("extends: private.yaml\n"))
    assert (found.code, found.source_line) == ("not-a-rule-file", "extends: private.yaml")


@pytest.mark.parametrize("link", ["pig", ">-\n  pig", "&a pig # b.yaml", "it's #1.yaml", "a, b@c#d.yaml"])
def test_a_chain_of_bare_parents_loads(rule_file, link):
    if link.endswith(("1.yaml", "d.yaml")):
        rule_file("extends: pig\n", link)
    rule_file(f'extends: "{link}"\n' if " #1" in link else f"extends: {link}\n", "0.yaml")
    for level in range(1, 7):
        last = rule_file(f"extends: {level - 1}.yaml\n", f"{level}.yaml")
    assert playrules.load(last).name == "Pig"


@pytest.mark.parametrize("text", ['```json\n{"extends": "pig"}\n```', "“extends”:\u00a0“pig”"])
def test_a_pasted_file_can_be_a_parent(rule_file, text):
    rule_file(text, "pasted.yaml")
    assert playrules.load(rule_file("extends: pasted.yaml")).name == "Pig"
