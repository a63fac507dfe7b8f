"""The time from saving a file to `serve`'s telling the browser to reload."""

import asyncio
import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tornado.websocket import websocket_connect

from benchmarks.timing import SITEGEN, Timing


@contextmanager
def serving(catalogue: Path, save: Callable[[], object]) -> Iterator[Callable[[], Timing]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [SITEGEN, "serve", catalogue, "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stderr if line.startswith("Serving"))
            yield lambda: asyncio.run(_until_reload(port, save))
        finally:
            server.terminate()


async def _until_reload(port: int, save: Callable[[], object]) -> Timing:
    browser = await websocket_connect(f"ws://127.0.0.1:{port}/livereload")
    await browser.write_message(json.dumps({"command": "info", "url": "/"}))
    await browser.write_message(json.dumps({"command": "hello"}))
    await browser.read_message()
    started = time.perf_counter()
    save()
    assert json.loads(await browser.read_message())["command"] == "reload"
    seconds = time.perf_counter() - started
    browser.close()
    return Timing(seconds)
