import pytest

from playrules.authoring.playtest import campaign


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setattr(campaign, "_can_compile", lambda steps: False)
