"""`sitegen.toml`, at the catalogue's root."""

import os
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from sitegen.diagnostics import Diagnostic, Vocabulary, quote
from sitegen.diagnostics.explanations import explain, known_codes
from sitegen.documents import Boundary, Document, read_document
from sitegen.documents.shapes import Name, Omittable, Shape, check_shape
from sitegen.errors import SitegenError

SETTINGS_FILE = "sitegen.toml"
_LONGEST_ADDRESS = 1_000

_LOOK = ("title", "repository", "url", "logo", "accent")
"""The settings that have no part in the verdict."""


def _web_address(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#\\]+(/[^\s?#]*)?", url):
        raise ValueError("must be an http or https address with no credentials, query or fragment")
    if len(url) > _LONGEST_ADDRESS:
        raise ValueError(f"must be at most {_LONGEST_ADDRESS:,} characters long")
    return url.rstrip("/")


def _colour(colour: str) -> str:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", colour):
        raise ValueError("must be a colour such as '#0b7285'")
    return colour


def _warning_code(code: str) -> str:
    if code not in known_codes():
        hint = Vocabulary(known_codes()).did_you_mean(code) or "'sitegen explain' lists them"
        raise ValueError(f"must be a known code, not {quote(code)}; {hint}")
    if not explain(code).can_warn:
        raise ValueError(f"must be a warning: {quote(code)} is an error, which cannot be tuned")
    return code


def _offer_warning_codes(schema: dict[str, Any]) -> None:
    schema["enum"] = [code for code in known_codes() if explain(code).can_warn]


WebAddress = Annotated[str, AfterValidator(_web_address)]


class WarningRule(Shape):
    """Changes the level of one warning. Of the rules that match, the last wins."""

    code: Annotated[str, AfterValidator(_warning_code)] = Field(
        description="The warning's code.", json_schema_extra=_offer_warning_codes
    )
    level: Literal["off", "warning", "error"] = Field(
        description="No comment can ignore a warning that is raised to `error`."
    )
    path: Name = Field("*", description="Only for the entries that this pattern matches.")


class FormulaSettings(Shape):
    """What your own tools add to formulas."""

    keys: list[Name] = Field(default_factory=list, description="Further keys to accept.")
    variables: list[Name] = Field(default_factory=list, description="Variables set at run time.")


class Settings(Shape):
    """The settings of a sitegen catalogue."""

    title: Name = Field("Catalogue", description="The site's name.")
    repository: Omittable[WebAddress] = Field(
        None, description='The repository, or the catalogue\'s folder in it, for "view source".'
    )
    url: Omittable[WebAddress] = Field(None, description="Where the site is published.")
    logo: Omittable[Name] = Field(None, description="A PNG, JPEG, GIF or WebP in the catalogue.")
    accent: Omittable[Annotated[str, AfterValidator(_colour)]] = Field(
        None, description="The colour of links and highlights, as `#rrggbb`."
    )
    exclude: list[Name] = Field(default_factory=list, description="Paths that hold no entries.")
    drafts: Literal["error", "warn"] = Field("error", description="What a draft's errors count as.")
    require_provenance: Omittable[Literal["verified", "attested"]] = Field(
        None, description="The least status that every template must have."
    )
    warnings: list[WarningRule] = Field(default_factory=list, description="Tuned warnings.")
    formulas: Omittable[FormulaSettings] = Field(None, description="What your tools add.")

    def with_look_of(self, other: "Settings") -> "Settings":
        return self.model_copy(update={key: getattr(other, key) for key in _LOOK})


class InvalidSettings(SitegenError):
    """The diagnostics name files from `root`."""

    def __init__(self, root: str, diagnostics: list[Diagnostic]) -> None:
        super().__init__(f"the settings in {diagnostics[0].file} are not valid")
        self.root = root
        self.diagnostics = diagnostics


def read_settings(catalogue: Boundary) -> Settings:
    names = [name for name in os.listdir(catalogue.root) if name.lower() == SETTINGS_FILE]
    if len(names) > 1:
        raise SitegenError(f"{' and '.join(sorted(names))} cannot both hold the settings")
    if not names:
        return Settings.model_construct()
    return settings_from(read_document(names[0], "toml", names[0], catalogue), catalogue.root)


def settings_from(document: Document, root: str) -> Settings:
    problems = list(document.problems)
    settings = check_shape(Settings, document.data, (), problems) if document.readable else None
    if settings is None or problems:
        raise InvalidSettings(root, [*map(document.diagnose, problems)])
    return settings
