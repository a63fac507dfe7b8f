"""Damage for property tests: to a text as a hand does it, and to data as a careless tool does."""

import copy

SCRAPS = [
    *"[]{}:,-#&*!|>'\"%@`?=.\\ \t\n\r\0\x1c\x85\u2028\ufeff\uf8f3\u00e9\U0001f600",
    ": ", "- ", "\n  ", "? ", "---\n", "...\n", "&a ", "*a", "!!int ", "!!map ", "!x ", "<<: ",
    "%YAML 1.1\n", "%TAG ! x\n", "null", "true", ".nan", "inf", "1e999", "0x1f", "9" * 120,
    "\\ud800", "\\U7fffffff", '"""', "'''", "[[a]]\n", "[a]\n", "a.b", "1979-05-27", "24:61:00",
    "value_raw", "key_raw", "{index}", "{item.x}", "&&", "!=", "==",
]  # fmt: skip
VALUES = [
    None, True, 0, -1, 2.5, 1e90, "", " ", "\x1c", "x", "main", "{index}", "{item.x}", "{scope.x}",
    "a{index}{index}", "{item}{index}", "deterministic", "semantic_evaluator", "emit", "operator",
    "array", "never", "inference.response", [], [None], [[]], [{}], {}, {"x": None},
]  # fmt: skip


def mutated_text(text, chance):
    for _ in range(chance.randint(1, 3)):
        start, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        scrap = chance.choice(["", chance.choice(SCRAPS), text[other : other + 20]])
        text = text[:start] + scrap + text[start + chance.choice([0, 0, 1, 5, 40]) :]
    return text


def places(data, path=()):
    """`(path, parent)` of every key and list item."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key), data
            yield from places(data[key], (*path, key))


def mutated_data(data, chance):
    data = copy.deepcopy(data)
    for _ in range(chance.randint(1, 2)):
        if not (found := list(places(data))):
            break
        (*_, key), parent = chance.choice(found)
        alike = [place for place in found if place[0][-1] == key]
        (*_, other_key), other = chance.choice(chance.choice([found, alike]))
        value = copy.deepcopy(chance.choice([chance.choice(VALUES), other[other_key]]))
        draw = chance.random()
        if draw < 0.2:
            del parent[key]
        elif draw < 0.35 and isinstance(parent, dict):
            parent[str(other_key)] = value
        else:
            parent[key] = value
    return data


def points_inside(text, line, column):
    lines = text.removesuffix("\n").split("\n")
    return 1 <= line <= len(lines) and 1 <= column <= len(lines[line - 1]) + 1
