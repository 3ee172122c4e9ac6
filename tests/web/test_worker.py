"""The process that runs searches and the editor's jobs ends when it should, and starts again."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

import playrules
from playrules_runner.web.worker import Unanswered, Worker

SERVER = """
import asyncio, os
from functools import partial
from playrules_runner.web.worker import Worker

async def main():
    worker = Worker(600)
    await worker.run(partial(exec, "import os; print(os.getpid(), flush=True)\\nwhile True: pass"))

asyncio.run(main())
"""


@pytest.mark.parametrize(
    ("seconds", "gives_up", "reason"), [(0.5, False, "Stopped after"), (600, True, "Cancelled")]
)
def test_an_endless_job_is_stopped_and_its_process_ended(seconds, gives_up, reason):
    async def stop_a_job():
        worker, asked = Worker(seconds), []

        async def is_abandoned():
            asked.append(True)
            return gives_up and len(asked) > 1

        job = asyncio.ensure_future(worker.run(partial(time.sleep, 600), is_abandoned))
        while not worker._process:
            await asyncio.sleep(0.01)
        process = worker._process
        with pytest.raises(Unanswered, match=reason):
            await job
        assert process.returncode is not None

    asyncio.run(stop_a_job())


def test_a_faulty_game_keeps_the_process_and_a_crash_gets_a_new_one():
    async def processes():
        worker = Worker(600)
        first = await worker.run(os.getpid)
        with pytest.raises(Unanswered, match="no such file"):
            await worker.run(partial(playrules.load, "nothing"))
        assert await worker.run(os.getpid) == first
        with pytest.raises(Unanswered, match="without an answer"):
            await worker.run(partial(os._exit, 1))
        assert await worker.run(os.getpid) != first
        await worker.close()

    asyncio.run(processes())


def test_a_busy_worker_ends_when_its_server_is_killed_and_imports_nothing_from_the_folder(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    command = [sys.executable, "-P", "-c", SERVER]
    with subprocess.Popen(command, stderr=subprocess.PIPE, cwd=tmp_path) as server:
        worker = psutil.Process(int(server.stderr.readline()))
        server.kill()
        try:
            server.communicate(timeout=20)  # The worker holds the pipe open for as long as it lives.
        except subprocess.TimeoutExpired:
            worker.kill()
            raise
