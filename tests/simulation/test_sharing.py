"""Who plays the games makes no difference."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import playrules
from playrules.simulation import cluster, workers
from support.simulated import HIGH_ROLL, figures

QUESTIONS = {
    "measures": {"big": "P1.score * 1000 if P1.score > 3 else none"},
    "by": "player.score",
    "skill": "bold",
    "skill_games": 40,
    "partial": True,
    "seats": ["bold", "random"],
    "rotate": True,
    "cards": True,
}


@pytest.fixture
def variants(rule_file):
    """Their file is gone, as it would be on another machine."""
    path = rule_file(HIGH_ROLL)
    loaded = {str(n): playrules.load(path, options={"bonus": n, "cursed": 66}) for n in (0, 2)}
    path.unlink()
    return loaded


@pytest.mark.sweep
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("forking", [False, True][: 1 + (sys.platform == "linux")])
def test_workers_give_what_one_process_does(variants, forking, monkeypatch):
    monkeypatch.setattr(workers, "can_fork", lambda: forking)
    settings = QUESTIONS | {"engine": "interpreter"} | ({} if forking else {"skill": None})
    alone, shared = (json.dumps(figures(variants, 300, jobs=jobs, **settings)) for jobs in (1, 2))
    assert alone == shared
    assert '"number"' in alone


class Crash:
    def choose(self, state, seat):
        os._exit(1)


class Broken:
    def choose(self, state, seat):
        raise ZeroDivisionError


@pytest.mark.skipif(sys.platform != "linux", reason="Spawned workers cannot import this file.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize(("bot", "error"), [(Crash, playrules.SetupError), (Broken, ZeroDivisionError)])
def test_a_worker_that_fails_ends_the_run(variants, bot, error, monkeypatch):
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    with pytest.raises(error):
        playrules.simulate(variants["0"], 50, seats=bot(), jobs=2)


@pytest.fixture
def dask(tmp_path):
    """Starts a Dask program on loopback."""
    pytest.importorskip("distributed")
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments]
            command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command += ["--scheduler-file", "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        yield start


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.sweep
def test_a_cluster_that_loses_a_worker_gives_what_one_process_does(variants, dask, tmp_path, monkeypatch):
    from distributed import Client

    scheduler, record = dask("scheduler", "--port", "0"), tmp_path / "scheduler.json"
    crew = {name: dask("worker", "--no-nanny", "--nthreads", "1", "--name", name) for name in "ab"}
    address = json.loads(wait_for(lambda: record.exists() and record.read_text()))["address"]
    monkeypatch.setattr(cluster.Cluster, "batch_seconds", 0.03)
    settings, steps, lost = QUESTIONS | {"engine": "interpreter"}, [], []
    with Client(address, set_as_default=False) as watcher:
        watcher.wait_for_workers(2, timeout=60)
        names = {place: each["name"] for place, each in watcher.scheduler_info()["workers"].items()}

        def lose_a_busy_worker(games):
            steps.append(games)
            busy = [place for place, tasks in watcher.processing().items() if tasks]
            if sum(steps) > 50 and busy and not lost:
                crew[names[busy[0]]].kill()
                lost.append(sum(steps))

        shared = figures(variants, 800, cluster=address, progress=lose_a_busy_worker, **settings)
        assert len(watcher.nthreads()) == 1
    assert lost[0] < 600
    assert json.dumps(shared) == json.dumps(figures(variants, 800, **settings))

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with pytest.raises(playrules.SetupError, match="has gone"):
        figures(variants, 10**9, cluster=address, progress=lambda _: scheduler.kill(), **settings)


@pytest.mark.parametrize("request_name", ["identity", "update-graph"])
def test_a_scheduler_of_another_version_is_named_when_it_fails(variants, request_name):
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with distributed.LocalCluster(scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **settings) as local:
        scheduler = local.scheduler
        scheduler.handlers["versions"] = lambda: {"packages": {"distributed": "2020.1", "python": "3.8.2"}}
        # Versions differ in what their requests take.
        handlers = scheduler.handlers if request_name == "identity" else scheduler.stream_handlers
        handlers[request_name] = lambda unheard_of: None
        with pytest.raises(playrules.SetupError, match=r"has Dask 2020.1 on Python 3.8, where this machine"):
            playrules.simulate(variants["0"], 5, engine="interpreter", cluster=scheduler.address)


def test_an_address_with_no_scheduler_is_wrong_usage(variants, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf, pytest.raises(playrules.SetupError, match="No Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        playrules.simulate(
            variants["0"], 5, engine="interpreter", cluster=f"127.0.0.1:{deaf.getsockname()[1]}"
        )


def test_without_dask_the_error_says_what_to_install(variants, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(playrules.SetupError, match=r"pip install .*\[cluster\]"):
        playrules.simulate(variants["0"], 5, cluster="127.0.0.1:0")
