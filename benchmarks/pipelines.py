"""Pipeline packages that pass `--strict`: about 100 lines and three schemas, no two alike."""

import json
from textwrap import indent

from benchmarks.words import NOUNS, STATES, Words


def package(name: str, seed: str, stages: int | None = None, properties: int = 4) -> dict[str, str]:
    """Each file's text. A stage is a knot and the descriptor that it wakes."""
    return _Package(name, Words(f"{seed}:{name}"), properties).files(stages)


class _Package:
    def __init__(self, name: str, words: Words, properties: int) -> None:
        self.name, self.words, self.properties = name, words, properties
        self.schemas: dict[str, str] = {}
        self.facts: list[str] = []
        self.unread: list[str] = []

    def files(self, stages: int | None) -> dict[str, str]:
        words = self.words
        inputs = [self._input() for _ in range(words.randint(2, 4))]
        unfolds = words.random() < 0.3
        actions = [self._unfold, self._operator] if unfolds else [self._operator] * 3
        actions += [self._emit] * ((stages or words.randint(4, 6) - unfolds) - len(actions))
        words.shuffle(actions)
        knots, descriptors = [], []
        for action in actions:
            knot, semantic = words.name(), action != self._emit and words.random() < 0.7
            knots.append(f"- id: {knot}\n" + indent(self._knot(semantic), "  "))
            descriptors.append(
                f"- id: {words.name('-')}\n  on: {knot}\n" + indent(action(semantic), "  ")
            )
        sections = {
            "inputs": "".join(inputs),
            "knots": "\n".join(knots),
            "descriptors": "\n".join(descriptors),
        }
        body = "".join(f"\n{key}:\n{indent(text, '  ')}" for key, text in sections.items())
        text = f"pipeline: {self.name}\ntitle: {words.sentence()}\n{body}"
        return {"pipeline.yaml": text, **self.schemas}

    def _fact(self) -> str:
        self.facts.append(self.words.name())
        self.unread.append(self.facts[-1])
        return self.facts[-1]

    def _input(self) -> str:
        words = self.words
        return (
            f"- {{ id: {words.name('_')}, writes: {self._fact()}, field: {words.choice(NOUNS)} }}\n"
        )

    def _knot(self, semantic: bool) -> str:
        words = self.words
        facts, self.unread = dict.fromkeys([*self.unread, words.choice(self.facts[-4:])]), []
        slots = {words.name("_"): fact for fact in facts}
        reduce = "append" if semantic else "latest"
        rules = "".join(
            f"    - {{ as: {s}, match: {f}, reduce: {reduce} }}\n" for s, f in slots.items()
        )
        if semantic:
            return self._semantic(rules, [words.question() for _ in range(words.randint(1, 3))])
        condition = " && ".join(f"{slot} != null" for slot in slots)
        return f"strategy: deterministic\nwind:\n  collect:\n{rules}condition: {condition}\n"

    def _semantic(self, rules: str, questions: list[str]) -> str:
        return (
            f"strategy: semantic_evaluator\nwind:\n  collect:\n{rules}"
            f"  integrate: through_world\n  budget: {self.words.randint(2, 6)}\n"
            f"condition:\n  questions:\n{''.join(f'    - {each}{chr(10)}' for each in questions)}"
            f"  threshold_grade: 0.{self.words.randint(55, 85)}\n"
        )

    def _emit(self, _: bool) -> str:
        return f"action: emit\nwrites: {self._fact()}\n"

    def _operator(self, gated: bool) -> str:
        gates = f"gates:\n  - {{ scope: activation, min_grade: 0.{self.words.randint(5, 9)} }}\n"
        return f"action: operator\n{gates * gated}{self._service()}    writes: {self._fact()}\n"

    def _unfold(self, _: bool) -> str:
        items, head, part = (self.words.name(mark) for mark in "_..")
        item = {
            "type": "object",
            "properties": {"topic": {"type": "string"}},
            "required": ["topic"],
        }
        service = self._service({items: {"type": "array", "maxItems": 5, "items": item}})
        rules = f"    - {{ as: topic, match: {head}, reduce: append }}\n"
        knot = f'id: "{part}.{{index}}"\n' + self._semantic(rules, ["Is {item.topic} settled?"])
        close = (
            f"id: {self.words.name('-')}\n"
            f'demands_from_items: {{ as: "part{{index}}", knot: "{part}.{{index}}" }}\n'
            f"{self._service()}    writes: {self._fact()}\n"
        )
        unfold = (
            f"for_each: {items}\nknot:\n{indent(knot, '  ')}"
            f'head:\n  writes: {head}\n  data: {{ topic: "{{item.topic}}" }}\n'
            f"close:\n{indent(close, '  ')}"
        )
        return f"action: operator\n{service}    unfold:\n{indent(unfold, ' ' * 6)}"

    def _service(self, more: dict | None = None) -> str:
        """It ends where the keys of `emit` begin."""
        words = self.words
        count = words.randint(self.properties - 1, self.properties + 1)
        properties = {words.name("_"): self._property() for _ in range(count)} | (more or {})
        schema = {"type": "object", "properties": properties, "required": [*properties][1:]}
        file = f"schemas/{words.name('-')}.schema.json"
        self.schemas[file] = json.dumps(schema, indent=2) + "\n"
        return f"service:\n  instruction: {words.sentence()}.\n  schema: {file}\n  emit:\n"

    def _property(self) -> dict:
        words = self.words
        return words.choice(
            [
                {"type": "string", "description": f"{words.sentence()}."},
                {"type": "string", "enum": words.sample(STATES, 3)},
                {"type": "number", "minimum": 0, "maximum": words.randint(1, 100)},
                {"type": "array", "maxItems": words.randint(2, 9), "items": {"type": "string"}},
                {"type": "boolean"},
            ]
        )
