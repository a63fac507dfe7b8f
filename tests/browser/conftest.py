import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support import REPOSITORY

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not chromium:
        pytest.skip("there is no 'chromium' or 'google-chrome' on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Opens pages on which a console error or an outside request fails the test."""
    faults, contexts = [], []

    def keep_local(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(**options):
        contexts.append(context := browser.new_context(**options))
        context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), keep_local)
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", faults.append)
        return page

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def violations():
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run 'npm install'")

    def audit(page):
        page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in found]

    return audit


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(params=["file", "sub-path"])
def base(request, sample_site):
    """The sample site's address, on disk and then on a server under a sub-path."""
    if request.param == "file":
        yield sample_site.as_uri()
        return
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(_Quiet, directory=sample_site.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{sample_site.name}"
        server.shutdown()
