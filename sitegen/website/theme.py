"""The Jinja templates, styles and scripts: the built-in ones, under any of `--templates`."""

from __future__ import annotations

import traceback
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sitegen
from sitegen.documents import Unreadable, read_text
from sitegen.errors import SitegenError
from sitegen.website.fingerprints import fingerprint

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(sitegen.__file__).parent
# A wheel holds them inside the package, and a checkout beside it.
BUILT_IN = next(p for p in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if p.is_dir())
_SUFFIXES = (".html", ".svg", ".xml", ".css", ".js")


@dataclass(frozen=True)
class Theme:
    files: tuple[tuple[str, str], ...]
    """Each name and text, sorted."""
    overrides: str | None

    @classmethod
    def load(cls, overrides: str | None = None) -> Theme:
        files = _read(BUILT_IN) | (_read(Path(overrides)) if overrides else {})
        return cls(tuple(sorted(files.items())), overrides)

    @property
    def fingerprint(self) -> str:
        return fingerprint(*(part for file in self.files for part in file))

    def bundle(self, folder: str) -> str:
        """All of `styles` or `scripts` as one file."""
        return "\n".join(text for name, text in self.files if name.startswith(f"{folder}/"))

    def render(self, template: str, context: dict[str, Any]) -> str:
        try:
            return _environment(self).get_template(template).render(context)
        except Exception as fault:
            if self.overrides is None:
                raise
            raise self._blame(template, fault) from None

    def _blame(self, template: str, fault: Exception) -> SitegenError:
        frames = traceback.extract_tb(fault.__traceback__)
        names = dict(self.files)
        places = [f"{f.filename}:{f.lineno}" for f in frames if f.filename in names] or [template]
        hint = f"check the templates in '{self.overrides}'"
        return SitegenError(f"cannot render {places[-1]}: {fault}", hint)


def _read(folder: Path) -> dict[str, str]:
    files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.suffix in _SUFFIXES and "/." not in f"/{name}":
            try:
                files[name] = read_text(str(path))
            except Unreadable as cause:
                raise SitegenError(f"cannot read '{path}': {cause}") from None
    return files


@lru_cache(maxsize=1)
def _environment(theme: Theme) -> Environment:
    # A build that finds every page current never needs Jinja.
    from sitegen.website.environment import new_environment

    return new_environment(dict(theme.files))
