"""Assembles and serves the static site."""

import os
import tempfile
from contextlib import suppress
from http.server import ThreadingHTTPServer
from pathlib import Path

from linclass.core.messages import InputError, Message
from linclass.site.publish import publish, published_before
from linclass.site.server import address_of, site_server

__all__ = ["build_site", "serve"]

USUAL_PORT = 8000


def build_site(out: str | os.PathLike[str]) -> Path:
    """Writes the static site to `out`: a new or empty folder, or one that holds an older build."""
    # It imports the whole product, which this package's downloads and server do not need.
    from linclass.site.assemble import assemble_site

    folder = Path(out)
    try:
        published_before(folder)  # Refuse before the slow part.
        publish(assemble_site(), folder)
    except OSError as error:
        raise InputError(
            Message("The site could not be written: {reason}.", reason=error)
        ) from error
    return folder


def serve(port: int | None = None) -> None:
    """Builds the site, prints its address and serves it on 127.0.0.1 until interrupted.

    With no port given it takes 8000, or any free one if that is busy.
    """
    with tempfile.TemporaryDirectory() as folder, _listen(Path(folder), port) as server:
        build_site(folder)
        serving = Message("Serving linclass at {url} (Ctrl+C stops it)", url=address_of(server))
        print(serving, flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _listen(folder: Path, port: int | None) -> ThreadingHTTPServer:
    try:
        return site_server(folder, USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(folder, 0)
        raise InputError(
            Message(
                "Port {port} cannot be used ({reason}). Choose another.", port=port, reason=error
            )
        ) from error
