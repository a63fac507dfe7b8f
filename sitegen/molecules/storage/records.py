"""Typed access to the JSON of a molecule file, which anything may have damaged."""

from typing import Any, TypeVar

T = TypeVar("T")

_REQUIRED: Any = object()


class Damaged(Exception):
    """Its text says where and how."""


class Record:
    """A JSON object. A key that is absent has its default; one of the wrong type is damage."""

    def __init__(self, data: Any, name: str) -> None:
        if not isinstance(data, dict):
            raise Damaged(f"{name} is not an object")
        self.data = data
        self.name = name

    def get(self, key: str, kind: type[T], default: T = _REQUIRED) -> T:
        value: T = self.data.get(key, default)
        if type(value) is not kind:
            raise self.damaged(key)
        return value

    def text(self, key: str) -> str | None:
        return self.get(key, str) if key in self.data else None

    def texts(self, key: str) -> tuple[str, ...]:
        if key not in self.data:
            return ()
        if not all(type(each) is str for each in self.get(key, list)):
            raise self.damaged(key)
        return tuple(self.data[key])

    def text_map(self, key: str) -> dict[str, str]:
        inner = Record(self.get(key, dict, {}), key)
        return {name: inner.get(name, str) for name in inner.data}

    def choice(self, key: str, choices: tuple[Any, ...], default: Any = _REQUIRED) -> Any:
        if (value := self.data.get(key, default)) not in choices:
            raise self.damaged(key)
        return value

    def record(self, key: str) -> "Record":
        return Record(self.get(key, dict), f"'{key}'")

    def optional(self, key: str) -> "Record | None":
        return self.record(key) if key in self.data else None

    def records(self, key: str) -> list["Record"]:
        if key not in self.data:
            return []
        return [Record(item, f"{key}[{place}]") for place, item in enumerate(self.get(key, list))]

    def damaged(self, key: str) -> Damaged:
        return Damaged(f"'{key}' of {self.name} is {'wrong' if key in self.data else 'missing'}")
