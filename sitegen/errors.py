"""The ways a whole command can stop. What is wrong with one entry is a diagnostic instead."""


class SitegenError(Exception):
    """The job cannot be done: bad arguments or settings, no such path, unwritable output."""

    exit_status = 2

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return self.message


class Refusal(SitegenError):
    """The request was understood and turned down, and nothing was changed."""

    exit_status = 1
