"""However a sample is damaged, compiling and analysing it gives a sound answer."""

import json
from contextlib import suppress
from random import Random

import pytest

from sitegen.documents import parse
from sitegen.pipelines.analysis import analyse
from sitegen.pipelines.compiler import compile_pipeline
from sitegen.pipelines.null_guards import InvalidCondition, parse_guards
from tests.documents.mutations import mutated_data, mutated_text, points_inside
from tests.support import SAMPLE

PACKAGES = [
    SAMPLE / "research/literature-survey",
    SAMPLE / "engineering/incidents/root-cause",
    SAMPLE / "support/ticket-triage",
]


def damaged(package, chance):
    files = sorted(path for path in package.rglob("*") if path.suffix in (".yaml", ".json"))
    texts = {path.relative_to(package).as_posix(): path.read_text("utf-8") for path in files}
    name = chance.choice(["pipeline.yaml", chance.choice(list(texts))])
    if chance.random() < 0.3:
        return texts | {name: mutated_text(texts[name], chance)}
    data = mutated_data(parse(texts[name], "yaml").data, chance)
    return texts | {name: json.dumps(data, indent=1)}


def check_soundness(texts):
    """Returns whether it compiled."""
    result = compile_pipeline(texts["pipeline.yaml"], texts.__getitem__)
    assert bool(result.seeds) == (not result.errors and bool(result.knots or result.descriptors))
    assert len({each.path for each in result.errors}) == len(result.errors)
    json.dumps(result.as_json(), allow_nan=False, ensure_ascii=False).encode()

    analysis = analyse(result)
    nodes, edges = analysis.graph
    assert all(max(edge.source, edge.target) < len(nodes) for edge in edges)
    assert set(analysis.ends_in) <= set(analysis.facts)
    assert (analysis.model_calls.limit is None) != (analysis.model_calls.blame is None)

    documents = [result.document, *(each.document for each in result.schemas.values())]
    read = {document.file: document.text for document in documents}
    for each in (*result.errors, *analysis.diagnostics):
        assert points_inside(read[each.file], each.line, each.column), each
    return not result.errors


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
def test_a_damaged_package_has_errors_or_seeds_and_points_inside_its_files(package):
    compiled = [check_soundness(damaged(package, Random(seed))) for seed in range(300)]
    assert 20 < sum(compiled) < 280


def check_condition(condition):
    """What is accepted must be just the guards that were found, and spaces."""
    with suppress(InvalidCondition):
        atoms = (
            f"{slot}{'!=' if filled else '=='}null" for slot, filled in parse_guards(condition)
        )
        assert "&&".join(atoms) == "".join(condition.split())
        return True
    return False


def test_a_damaged_condition_is_read_whole_or_refused():
    conditions = (mutated_text("a.b != null && _c==null", Random(seed)) for seed in range(1000))
    assert 20 < sum(map(check_condition, conditions)) < 980
