"""Where a workflow installs sitegen from. Never by name, which on PyPI is another project's."""

import json
import re
from importlib import metadata

from sitegen.errors import SitegenError

SOURCE_FORM = "git+https://HOST/OWNER/REPOSITORY@COMMIT"

_ADDRESS = re.compile(r"https://[\w.-]+(:\d+)?(/[\w.~%+-]+)+/?", re.ASCII)
_PIN = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}|v?\d+(\.\d+)+[\w.-]*", re.ASCII)


def given_source(text: str) -> str:
    """The text is never quoted back, since it may hold a password."""
    url = text.strip().removeprefix("git+")
    address, _, pin = url.rpartition("@") if "@" in url else (url, "", "")
    if not url.startswith("https://"):
        complaint = "must be a git repository that a runner can reach over https"
    elif re.match(r"https://[^/]*@", url):
        complaint = "may not hold credentials"
    elif not _ADDRESS.fullmatch(address):
        complaint = "is not the plain address of a repository"
    elif not _PIN.fullmatch(pin):
        complaint = "must be pinned to a full commit hash or a version tag"
    else:
        return f"git+{url}"
    raise SitegenError(f"'--source' {complaint}", f"write it as {SOURCE_FORM}")


def recorded_source() -> str | None:
    """The commit that this package was installed from (PEP 610), if a workflow could use it."""
    try:
        origin = json.loads(metadata.distribution("sitegen").read_text("direct_url.json") or "{}")
        vcs = origin["vcs_info"]
        usable = vcs["vcs"] == "git" and "subdirectory" not in origin
        return given_source(f"{origin['url']}@{vcs['commit_id']}") if usable else None
    except (metadata.PackageNotFoundError, KeyError, SitegenError):
        return None
