"""The condition language. Cooking parses conditions and resolves their names, and runs none."""

from sitegen.formulas.conditions.tree import (
    Aggregate,
    Comparison,
    Condition,
    EnvTest,
    FileExists,
    StatusCount,
    StepTest,
    Switch,
    Test,
    Value,
)

__all__ = [
    "Aggregate",
    "Comparison",
    "Condition",
    "EnvTest",
    "FileExists",
    "StatusCount",
    "StepTest",
    "Switch",
    "Test",
    "Value",
]
