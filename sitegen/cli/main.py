"""The `sitegen` command. Each subcommand is a sibling module, imported only when it runs."""

import atexit
import gc
import importlib
import io
import os
import signal
import sys
from typing import Any

import click

from sitegen.cli.console import complain
from sitegen.errors import SitegenError
from sitegen.version import __version__

COMMANDS = (
    "build", "check", "serve", "init", "list", "show", "compile", "cook", "promote", "diff", "mol",
    "explain", "schema",
)  # fmt: skip
_INTERRUPTED = 130
_STOPS = (signal.SIGINT, signal.SIGTERM)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"sitegen.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SitegenError as failure:
            complain(failure)
            ctx.exit(failure.exit_status)
        except BrokenPipeError:
            raise  # Click leaves quietly when the reader has gone.
        except OSError as failure:
            complain(failure)
            ctx.exit(SitegenError.exit_status)
        except KeyboardInterrupt:
            complain(SitegenError("interrupted"))
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sitegen", message="%(prog)s %(version)s")
def cli() -> None:
    """Compile a catalogue of Nest pipelines and workflow formulas, and publish it as a site.

    \b
    Exit status:
      0  no errors
      1  an entry has errors, or a request was refused
      2  the command could not do its job
    """


def _interrupt_once(*_: object) -> None:
    """A second Ctrl-C must not cut short the cleaning up after the first."""
    for stop in _STOPS:
        signal.signal(stop, lambda *_: None)
    raise KeyboardInterrupt


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # Authors name files in UTF-8, and a verdict must not depend on the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Nearly all that we allocate is freed by reference counting, so collections find little.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # Looking for them reads every installed package.
    for stop in _STOPS:
        signal.signal(stop, _interrupt_once)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    cli(prog_name="sitegen")
