"""Pipelines as plain data, so that a test shows only what it is about."""

from sitegen.pipelines.analysis import analyse
from sitegen.pipelines.compiler import compile_pipeline

UNFOLD = "descriptors[0].service.emit.unfold"


def rule(match, slot="x", *, where=None, **rest):
    """`where` maps fields to what they equal, or with a `!` before the field, do not."""
    clauses = [
        {"field": field.lstrip("!"), "not_equals" if field[0] == "!" else "equals": value}
        for field, value in (where or {}).items()
    ]
    return {"as": slot, "match": match, **({"where": clauses} if clauses else {}), **rest}


def _rules(rules):
    return [rule(each) if isinstance(each, str) else each for each in rules]


def knot(id, *rules, condition=None, **wind):
    """Deterministic, and by default ready when every slot is filled."""
    rules = _rules(rules or ["in"])
    condition = condition or " && ".join(f"{each['as']} != null" for each in rules)
    wind = {"collect": rules, **wind}
    return {"id": id, "strategy": "deterministic", "wind": wind, "condition": condition}


def semantic(id, *rules, threshold=0.5, question="Is it clear?", **wind):
    return {
        "id": id,
        "strategy": "semantic_evaluator",
        "wind": {"collect": _rules(rules or ["in"]), **wind},
        "condition": {"questions": [question], "threshold_grade": threshold},
    }


def thinker(id, *rules, **options):
    return semantic(id, *rules, integrate="through_world", **options)


def emit(on, writes="out", id=None):
    return {"id": id or f"emit.{on}", "action": "emit", "on": on, "writes": writes}


def operator(on=None, writes="out", id="op", schema=None, **rest):
    service = {"instruction": "Work.", "emit": {"writes": writes}}
    service |= {"schema": schema} if schema else {}
    return {"id": id, "action": "operator", **({"on": on} if on else {}), "service": service} | rest


def demands(**knots):
    return [{"as": scope, "knot": name} for scope, name in knots.items()]


def gate(scope="activation", min_grade=0.5):
    return {"scope": scope, "min_grade": min_grade}


def unfold(on="k", sown=None, *, data=None, demand=None, id="op", head="head", **close):
    sown = sown or semantic("cell.{index}", head)
    template = {
        "for_each": "parts",
        "knot": sown,
        "head": {"writes": head, "data": data or {"cell": "c{index}"}},
        "close": {
            "id": f"{id}.close",
            "demands_from_items": {"as": "c{index}", "knot": demand or sown["id"]},
            "service": {"instruction": "Join.", "emit": {"writes": "out"}},
            **close,
        },
    }
    service = {"instruction": "Split.", "schema": "parts.json", "emit": {"unfold": template}}
    return {"id": id, "action": "operator", "on": on, "service": service}


def parts(**array):
    """The schemas that `unfold` names. A keyword given as None is left out."""
    item = {"required": ["name"], "properties": {"name": {"type": "string"}, "note": {}}}
    array = {"type": "array", "maxItems": 3, "items": item, **array}
    array = {keyword: value for keyword, value in array.items() if value is not None}
    return {"parts.json": {"type": "object", "properties": {"parts": array}}}


def pipeline(*records, inputs=("in",), **top):
    return {
        "pipeline": "p",
        "inputs": [{"id": name, "writes": name} for name in inputs],
        "knots": [each for each in records if "wind" in each],
        "descriptors": [each for each in records if "wind" not in each],
        **top,
    }


def compiled(source, schemas=None):
    return compile_pipeline(source, (parts() if schemas is None else schemas).__getitem__)


def errors(source, schemas=None):
    """The code at each path."""
    result = compiled(source, schemas)
    found = {each.path: each.code for each in result.errors}
    assert len(found) == len(result.errors), "two errors share a path"
    assert not (result.errors and result.seeds)
    return found


def analysed(*records, schemas=None, **top):
    result = compiled(pipeline(*records, **top), schemas)
    assert result.errors == ()
    return analyse(result)


def findings(*records, **options):
    """The code at each path."""
    diagnostics = analysed(*records, **options).diagnostics
    assert all(each.hint for each in diagnostics)
    found = {each.path: each.code for each in diagnostics}
    assert len(found) == len(diagnostics), "two findings share a path"
    return found
