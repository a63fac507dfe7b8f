"""Serves a folder through livereload, and tells its browsers when to reload."""

import errno
import logging
from collections.abc import Callable
from typing import Any

from livereload import Server
from livereload.handlers import LiveReloadHandler
from markupsafe import escape
from tornado.netutil import is_valid_ip
from tornado.web import HTTPError, StaticFileHandler

from sitegen.errors import SitegenError

_LOOPBACK = ("127.0.0.1", "::1", "localhost")

# It needs a literal </head>, for livereload's script.
_NOTICE = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="data:,"><style>:root{{color-scheme:light dark;font:1rem system-ui}}
main{{margin:4rem auto;max-width:50rem;padding:1rem}}pre{{white-space:pre-wrap}}</style></head>
<body><main><h1>{title}</h1><pre>{text}</pre><p>This page reloads when the catalogue changes.
<a href="/">Home</a></p></main></body></html>"""


def listen(folder: str, host: str, port: int, failure: Callable[[], str | None]) -> None:
    """Call it within a running event loop. While there is a `failure`, pages show it instead."""

    class Pages(StaticFileHandler):
        def prepare(self) -> None:
            # Or a web page could point its own name at this machine, and read the catalogue.
            name = self.request.host_name.strip("[]")
            is_local = name.rpartition(".")[2] == "localhost" or is_valid_ip(name)
            if host in _LOOPBACK and not is_local:
                self.set_status(403)
                self.finish("This preview answers only to localhost. To share it, use --host.")
            elif failure() and self.request.path.endswith((".html", "/")):
                raise HTTPError(500)

        def set_default_headers(self) -> None:
            self.set_header("Cache-Control", "no-store")

        def compute_etag(self) -> None:
            return None

        def should_return_304(self) -> bool:
            return False

        def write_error(self, status_code: int, **kwargs: Any) -> None:
            title = "The site cannot be built" if failure() else "There is no such page"
            self.finish(_NOTICE.format(title=title, text=escape(failure() or "")))

    for noisy in ("tornado.access", "tornado.general", "livereload"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)
    server = Server()
    server.root, server.default_filename, server.SFH = folder, "index.html", Pages
    try:
        server.application(port, host, live_css=False)
    except OSError as refusal:
        if refusal.errno == errno.EADDRINUSE:
            hint = "stop what is using it, or choose another with '--port'"
            raise SitegenError(f"port {port} is already in use", hint) from None
        raise SitegenError(f"cannot listen on {host}:{port}: {refusal.strerror}") from None


def reload_browsers() -> None:
    LiveReloadHandler.reload_waiters("*")
