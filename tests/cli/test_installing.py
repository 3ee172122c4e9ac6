"""The advice for a missing extra names the place that this copy came from."""

import json
import shlex
import sys
from unittest import mock

import pytest

from playrules._install_hint import install_command


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        ({"url": "file:///my%20games", "dir_info": {"editable": True}}, ["-e", "/my games[web]"]),
        ({"url": "file:///a.whl"}, ["playrules[web] @ file:///a.whl"]),
        (
            {"url": "file:///clone", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            ["playrules[web] @ git+file:///clone@abc"],
        ),
        ({}, ["PATH_TO_THE_CLONE[web]"]),
    ],
)
def test_the_command(origin, requirement):
    installed = mock.Mock(read_text=lambda name: json.dumps(origin))
    with mock.patch("importlib.metadata.distributions", return_value=[installed]):
        assert shlex.split(install_command("web")) == [sys.executable, "-m", "pip", "install", *requirement]
