"""The algebra's own examples, from the command line."""

import json
from pathlib import Path

from tests.molecules.formulas import PATROL, SHINY, WORKERS


def walk(mol, output_of):
    state = mol("pour", "shiny-enterprise")
    while state["ready"]:
        step = state["ready"][0]
        state = mol("done", state["id"], step, "--output", json.dumps(output_of(step)))
    return state


def obstacles(state):
    blocked = {each["id"]: each["by"] for each in state["blocked"]}
    return {id_: by[0]["reason"] for id_, by in blocked.items() if by[0]["kind"] != "step"}


def test_shiny_enterprise_runs_to_its_digest(write, mol):
    write(SHINY)
    reviews = iter([False, True])
    state = walk(mol, lambda step: {"approved": next(reviews) if step == "review" else True})
    assert (state["status"], state["complete"], state["total"]) == ("finished", 66, 66)

    digest = mol("squash", state["id"])
    order = [each["step"] for each in digest["history"]]
    assert (digest["phase"], digest["status"], len(order)) == ("digest", "finished", 67)
    assert order[:3] == ["design-log-start", "design", "design-log-end"]
    assert order[-10:-6] == ["review-log-start", "review", "review", "review-log-end"]
    assert order[-1] == "submit-log-end"
    outputs = [each["output"] for each in digest["history"] if each["step"] == "review"]
    assert outputs == [{"approved": False}, {"approved": True}]
    assert mol("show", state["id"]) == digest
    assert [path.parent.name for path in Path(".sitegen").rglob("*.json")] == ["digests"]


def test_shiny_enterprise_is_held_at_the_security_gate(write, mol, sitegen):
    write(SHINY)
    scan = "implement.refine-2-security-postscan"
    state = walk(mol, lambda step: {"approved": step != scan})
    held = "implement.refine-3-security-prescan-log-start"
    assert state["status"] == "blocked"
    assert obstacles(state) == {
        held: "waits for security-postscan.output.approved == true"
        f" ({scan}.output.approved is false)"
    }
    assert sitegen("mol", "done", state["id"], held).exit_code == 1


def test_shiny_enterprise_is_stopped_by_the_max_of_its_review_loop(write, mol, sitegen):
    write(SHINY)
    state = walk(mol, lambda step: {"approved": step != "review"})
    assert obstacles(state) == {
        "review": "its loop reached max 3 without review.output.approved == true"
        " (review.output.approved is false)"
    }
    review = mol("show", state["id"], "review")
    assert (review["status"], review["rounds"]) == ("failed", 3)
    for step in ("review", "review-log-end"):
        result = sitegen("mol", "done", state["id"], step, "--output", '{"approved": true}')
        assert result.exit_code == 1


def test_survey_workers_fans_out_over_three_workers(write, mol):
    write(PATROL)
    id_ = mol("wisp", "patrol")["id"]
    # The molecule took the arm's formula along when it was poured.
    Path("catalogue/polecat-arm.formula.yaml").unlink()
    state = mol("done", id_, "survey-workers", "--output", json.dumps(WORKERS))
    assert [each["kind"] for each in state["events"]] == ["done", "bonded", "bonded", "bonded"]
    assert state["ready"] == [f"survey-workers.{n}.inspect" for n in (1, 2, 3)]
    titles = [mol("show", id_, step)["title"] for step in state["ready"]]
    assert titles == ["Inspect ace on south", "Inspect nux on south", "Inspect max on south"]

    for _ in range(6):
        assert "aggregate" not in state["ready"]
        state = mol("done", id_, state["ready"][0])
    assert state["ready"] == ["aggregate"]
    assert mol("done", id_, "aggregate")["status"] == "finished"
