"""All that a molecule can see beyond itself. The engine reads nothing else."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class World(NamedTuple):
    env: Mapping[str, str] = {}
    why_missing: Callable[[str], str | None] = lambda path: "there is no such file"
    """None for a file that exists."""
    is_running: Callable[[str], bool] = lambda molecule: False
    """Whether the molecule with this id has yet to finish."""
    env_is_secret: bool = False
    """A real environment's values are kept out of messages."""
