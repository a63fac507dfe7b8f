"""The only files that a site copies from a catalogue: raster images, which can run no script."""

import re
from typing import NamedTuple

from sitegen.documents import Boundary, Unreadable, read_bytes

_SIGNATURE = re.compile(
    rb"(?P<png>\x89PNG\r\n\x1a\n)|(?P<jpg>\xff\xd8\xff)|(?P<gif>GIF8[79]a)|(?P<webp>RIFF.{4}WEBP)",
    re.DOTALL,
)


class Image(NamedTuple):
    content: bytes
    extension: str
    """From the content: the author's file name decides nothing about how it is served."""


def read_image(path: str, catalogue: Boundary) -> Image:
    """Raises `Unreadable`."""
    content = read_bytes(catalogue.resolve(path))
    if not (signature := _SIGNATURE.match(content)):
        hint = "SVG can hold script, so it is not published: export it as PNG"
        raise Unreadable("unreadable-file", "it is not a PNG, JPEG, GIF or WebP image", hint)
    return Image(content, str(signature.lastgroup))
