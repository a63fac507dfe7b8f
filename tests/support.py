"""What tests of every area share."""

from pathlib import Path
from textwrap import dedent

REPOSITORY = Path(__file__).parent.parent
SAMPLE = REPOSITORY / "catalogue"

PIPELINE = """\
pipeline: triage
title: Triage a ticket
inputs:
  - { id: body, writes: ticket.opened }
knots:
  - id: ticket.seen
    strategy: deterministic
    wind:
      collect:
        - { as: ticket, match: ticket.opened }
    condition: ticket != null
descriptors:
  - { id: ack, on: ticket.seen, action: emit, writes: ticket.acknowledged }
"""
BROKEN_PIPELINE = PIPELINE.replace("on: ticket.seen", "on: ticket.sen")


def write_files(root, files):
    """Text is dedented, and bytes are written as they are."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return Path(root)


def read_files(root):
    """Every file under `root`, by its path from there."""
    files = (path for path in sorted(Path(root).rglob("*")) if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
