"""A plain Nest machine that runs compiled seeds, as a second opinion on the analysis.

It shares no code with the analysis. Chance stands in for the model.
"""

from collections import deque

MISSING = object()


def equal(a, b):
    scalars = not any(x is MISSING or isinstance(x, dict | list) for x in (a, b))
    return scalars and a == b and isinstance(a, bool) == isinstance(b, bool)


def accepts(rule, fact_type, data):
    return rule["match_type"] == fact_type and all(
        equal(data.get(clause["field"], MISSING), clause["equals"])
        if "equals" in clause
        else not equal(data.get(clause["field"], MISSING), clause["not_equals"])
        for clause in rule.get("where", [])
    )


def substituted(value, index):
    if isinstance(value, dict):
        return {key: substituted(item, index) for key, item in value.items()}
    if isinstance(value, list):
        return [substituted(item, index) for item in value]
    if isinstance(value, str):
        return index if value == "{index}" else value.replace("{index}", str(index))
    return value


class Machine:
    def __init__(self, seeds, chance, grades):
        self.chance, self.grades = chance, grades
        self.knots, self.emits, self.operators = {}, [], []
        self.pending = deque()
        self.happened = set()
        """`(kind, name)` of each fact published, knot ready and descriptor carried out."""
        self.filled = set()
        """`(knot, place)` of each rule that gave its slot a value."""
        for seed in seeds:
            payload = seed["payload"]
            if "strategy" in payload:
                self.register(payload, payload["id"])
            elif "operator" in payload:
                self.operators.append({"id": payload["id"], "bound": {}, **payload["operator"]})
            else:
                self.emits.append(payload)

    def register(self, knot, name):
        self.knots[knot["id"]] = {"id": knot["id"], "name": name, "slots": {}, "calls": 0}
        self.knots[knot["id"]] |= knot["config"]

    def publish(self, fact_type, data):
        self.happened.add(("fact", fact_type))
        self.pending.append((fact_type, data))

    def settles(self, steps):
        for _ in range(steps):
            if self.pending:
                fact = self.pending.popleft()
                for knot in list(self.knots.values()):
                    self.wind(knot, *fact)
        return not self.pending

    def wind(self, knot, fact_type, data):
        rules = [
            (n, r) for n, r in enumerate(knot["wind"]["collect"]) if accepts(r, fact_type, data)
        ]
        deterministic = isinstance(knot["condition"], str)
        for place, rule in rules:
            value = data.get(rule["field"]) if "field" in rule and deterministic else data
            knot["slots"][rule["as"]] = [value] if rule["reduce"] == "append" else value
            if knot["slots"][rule["as"]] is not None:
                self.filled.add((knot["name"], place))
        if rules and (understanding := (self.test if deterministic else self.grade)(knot)):
            if knot["wind"].get("reset") != "never":
                knot.update(slots={}, calls=0)
            self.ready(knot, understanding)

    def test(self, knot):
        atoms = [atom.split() for atom in knot["condition"].split("&&")]
        holds = all((knot["slots"].get(slot) is None) == (op == "==") for slot, op, _ in atoms)
        return holds and dict(knot["slots"])

    def grade(self, knot):
        wind, understanding = knot["wind"], {"state": "", "grade": self.chance.choice(self.grades)}
        if wind.get("integrate") == "through_world":
            if knot["calls"] == wind.get("budget"):
                return None
            knot["calls"] += 1
            about = {"knotId": knot["id"], "uid": "u"}
            lane = {"lane": wind["lane"]} if "lane" in wind else {}
            self.publish("inference.response", about | lane | understanding)
            echo = self.chance.choice([lane, {}])
            self.publish("inference.reasoning", about | echo | {"reasoning": ""})
        return understanding["grade"] >= knot["condition"]["threshold_grade"] and understanding

    def ready(self, knot, understanding):
        self.happened.add(("knot", knot["name"]))
        for emit in self.emits:
            if emit["subscribesTo"] == knot["id"]:
                self.happened.add(("emit", emit["id"]))
                data = {"triggeredBy": knot["id"], "understanding": understanding}
                self.publish(emit["actionConfig"]["writes"], data)
        for operator in list(self.operators):
            bound, activated = operator["bound"], "on" in operator
            named = [each["as"] for each in operator["demands"] if each["knot"] == knot["id"]][:1]
            named += ["activation"] if operator.get("on") == knot["id"] else []
            bound.update(dict.fromkeys(named, understanding))
            if named and len(bound) == len(operator["demands"]) + activated:
                self.operators.remove(operator)
                self.fire(operator)

    def fire(self, operator):
        about = {"bindId": operator["id"]}
        for gate in operator.get("gates", []):
            grade = operator["bound"].get(gate["scope"], {}).get("grade")
            if type(grade) not in (int, float) or grade < gate["min_grade"]:
                self.publish("bind.rejected", about | {"reason": ""})
                return
        self.happened.add(("operator", operator["id"]))
        service = operator["service"]
        self.publish("service.reasoning", about | {"uid": "u", "reasoning": ""})
        if "writes" in service["emit"]:
            self.publish(service["emit"]["writes"], about | {"uid": "u", "result": {}})
        else:
            self.unfold(service["emit"]["unfold"], service["schema"])

    def unfold(self, template, schema):
        array, close = schema["properties"][template["for_each"]], template["close"]
        indexes = range(1, self.chance.randint(array.get("minItems", 0), array["maxItems"]) + 1)
        for index in indexes:
            self.register(substituted(template["knot"], index), template["knot"]["id"])
            data = substituted(template["head"]["data"], index) | {"emittedBy": "u"}
            self.publish(template["head"]["writes"], data)
        demands = [substituted(close["demands_from_items"], index) for index in indexes]
        self.operators.append({**close, "demands": demands, "bound": {}})
