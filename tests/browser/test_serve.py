import http.client
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import BROKEN_PIPELINE, PIPELINE

SERVE = [sys.executable, "-m", "sitegen", "serve", "--port"]

expect.set_options(timeout=20_000)


@pytest.fixture
def port(write, request):
    """The port of a running `sitegen serve`, which must stop cleanly on Ctrl-C."""
    write({"catalogue/a.yaml": PIPELINE})
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host = getattr(request, "param", None)
    command = [*SERVE, str(port), *(["--host", host] if host else [])]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert any(f"http://{host or '127.0.0.1'}:{port}/" in line for line in server.stderr)
        yield port
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=30)[1]
    assert server.returncode == 0
    assert not Path("site").exists()


def save(page, change):
    """Change a file once the page is listening, and wait for it to reload."""
    page.wait_for_function("window.LiveReload?.connector.protocol")
    with page.expect_event("load"):
        change()


def test_a_save_reloads_the_page_whatever_it_breaks(new_page, page, port, write):
    page.goto(f"http://127.0.0.1:{port}/entries/a.yaml.html")
    save(page, lambda: write({"catalogue/a.yaml": BROKEN_PIPELINE}))
    expect(page.locator("#diagnostic-1")).to_contain_text("no knot is named 'ticket.sen'")

    save(page, lambda: write({"catalogue/sitegen.toml": "titel = 'x'"}))
    expect(page.locator("main")).to_contain_text("did you mean 'title'?")
    assert all("500" in fault for fault in new_page.faults)
    new_page.faults.clear()

    save(page, Path("catalogue/sitegen.toml").unlink)
    expect(page.locator("h1")).to_have_text("Triage a ticket")


def test_new_and_deleted_entries_are_noticed(page, port, write):
    page.goto(f"http://127.0.0.1:{port}/")
    save(page, lambda: write({"catalogue/team/b/pipeline.yaml": "pipeline: second"}))
    expect(page.locator("tbody a")).to_have_text(["triage", "second"])
    save(page, Path("catalogue/a.yaml").unlink)
    expect(page.locator("tbody a")).to_have_text(["second"])


def test_a_port_in_use_is_named(port):
    second = subprocess.run([*SERVE, str(port)], capture_output=True, text=True)
    assert (second.returncode, f"port {port} is already in use" in second.stderr) == (2, True)


@pytest.mark.parametrize("port", [None, "localhost"], indirect=True)
@pytest.mark.parametrize(("host", "status"), [("localhost", 200), ("example.org", 403)])
def test_only_local_names_are_answered(port, host, status):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/catalogue.json", headers={"Host": host})
    assert connection.getresponse().status == status
    connection.close()
