"""Serves a built site on this machine alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, which often calls JavaScript plain text.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # The visitor left in the middle of a download.

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the terminal for the address."""


def site_server(
    folder: Path, port: int = 0, handler: type[SiteHandler] = SiteHandler
) -> ThreadingHTTPServer:
    """A server bound to 127.0.0.1 but not yet serving. Port 0 takes any free port."""
    return ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=str(folder)))


def address_of(server: ThreadingHTTPServer) -> str:
    return f"http://127.0.0.1:{server.server_port}/"
