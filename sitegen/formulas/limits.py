"""How large a cooked formula may be."""

STEPS = 100_000
NEEDS = 1_000_000
TEXT = 50_000_000
MENTIONS = 100_000_000
"""The characters by which steps name other things: needs, parents, rules, files and loops."""
RANGE = 10**9
RANGE_LENGTH = 1_000
EXPANSION_DEPTH = 5
"""Unless the formula sets `cooking.max_expansion_depth`."""


class LimitExceeded(Exception):
    """Raised before the excess is built. Its text is the whole message."""


def require(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise LimitExceeded(f"the cooked formula would have more than {limit:,} {unit}")
