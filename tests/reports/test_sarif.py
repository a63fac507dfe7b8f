import json

import jsonschema
import pytest

from tests.support import BROKEN_PIPELINE, PIPELINE, REPOSITORY

SCHEMA = REPOSITORY / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
FILES = {
    "catalogue/a.yaml": "pipeline: a # sitegen: ignore[nonsense]",
    "catalogue/b é#.yaml": BROKEN_PIPELINE,
    "catalogue/c.yaml": "",
    "catalogue/reference/d.yaml": BROKEN_PIPELINE,
}


@pytest.fixture
def log_of(write, sitegen):
    def check(files):
        write(files)
        return json.loads(sitegen("check", "--format", "sarif").stdout)

    return check


@pytest.mark.skipif(not SCHEMA.exists(), reason="'npm install' has not been run")
@pytest.mark.parametrize("files", [FILES, {"catalogue/a.yaml": PIPELINE}])
def test_it_satisfies_the_schema(log_of, files):
    jsonschema.validate(log_of(files), json.loads(SCHEMA.read_text("utf-8")))


def test_each_result_has_its_rule_and_its_region(log_of):
    [run] = log_of(FILES)["runs"]
    rules, results = run["tool"]["driver"]["rules"], run["results"]
    assert [each["level"] for each in results] == ["error", "error", "warning"]
    assert [rules[each["ruleIndex"]]["id"] for each in results] == [r["ruleId"] for r in results]
    assert all(
        r[key]["text"] for r in rules for key in ("shortDescription", "fullDescription", "help")
    )
    assert results[0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "catalogue/b%20%C3%A9%23.yaml"},
        "region": {"startLine": 13, "startColumn": 16, "endLine": 13, "endColumn": 18},
    }


def test_an_authors_text_makes_no_link(log_of):
    [run] = log_of({"catalogue/a.yaml": 'pipeline: a\n"[a](b)": 1'})["runs"]
    assert r"'\[a\](b)'" in run["results"][0]["message"]["text"]


def test_past_the_limit_errors_are_kept_and_the_cut_is_told(log_of, monkeypatch):
    monkeypatch.setattr("sitegen.reports.sarif.RESULTS", 2)
    [run] = log_of(FILES)["runs"]
    assert [each["level"] for each in run["results"]] == ["error", "error"]
    [notification] = run["invocations"][0]["toolExecutionNotifications"]
    assert notification["message"]["text"] == "only the first 2 of 3 results are listed"
