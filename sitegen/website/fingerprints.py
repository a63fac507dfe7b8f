"""Short names for all that a file of the site is made from."""

import hashlib
from functools import cache
from pathlib import Path

import sitegen


def fingerprint(*parts: object) -> str:
    """A part that is no text or bytes counts by its `repr`, which must show all of it."""
    digest = hashlib.sha256()
    for part in parts:
        if not isinstance(part, bytes):
            part = (part if isinstance(part, str) else repr(part)).encode(errors="surrogatepass")
        digest.update(b"%d:%b" % (len(part), part))
    return digest.hexdigest()[:24]


@cache
def own_fingerprint() -> str:
    """Of sitegen's code, since two commits that are installed from git may share a version."""
    files = sorted(Path(sitegen.__file__).parent.rglob("*.*"))
    return fingerprint(*(f.read_bytes() for f in files if f.suffix in (".py", ".md", ".lark")))
