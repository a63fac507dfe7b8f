import json

import pytest

from tests.support import BROKEN_PIPELINE, PIPELINE

IDLE_INPUT = "  - { id: spare, writes: ticket.closed }"
IGNORE = "# sitegen: ignore[unused-input]"


def with_input(lines=IDLE_INPUT):
    return PIPELINE.replace("knots:", f"{lines}\nknots:")


def rule(level, path="*", code="unused-input"):
    return f'[[warnings]]\ncode = "{code}"\nlevel = "{level}"\npath = "{path}"\n'


@pytest.fixture
def found(write, sitegen):
    def check(pipeline, settings="", file="team/a/pipeline.yaml"):
        write({f"catalogue/{file}": pipeline, "catalogue/sitegen.toml": settings})
        [entry] = json.loads(sitegen("check", "--format", "json").stdout)["entries"]
        return [f"{each['severity']} {each['code']}" for each in entry["diagnostics"]]

    return check


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", ["warning unused-input"]),
        (rule("off"), []),
        (rule("error"), ["error unused-input"]),
        (rule("off", "team"), []),
        (rule("off", "./team/a/"), []),
        (rule("off", "**/pipeline.yaml"), []),
        (rule("off", "tea"), ["warning unused-input"]),
        (rule("off") + rule("error", "team/*"), ["error unused-input"]),
        (rule("error", "team/*") + rule("warning"), ["warning unused-input"]),
    ],
)
def test_the_last_rule_that_matches_sets_the_level(found, settings, expected):
    assert found(with_input(), settings) == expected


@pytest.mark.parametrize(
    "lines",
    [
        f"{IDLE_INPUT} {IGNORE}",
        f"{IDLE_INPUT} #sitegen:ignore[ unused-input ] since the next version reads it",
        f"  {IGNORE}\n{IDLE_INPUT}",
        f"  {IGNORE}\n  # The next version reads it.\n\n{IDLE_INPUT}",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_comment_ignores_the_warning_of_its_line(found, lines, newline):
    assert found(with_input(lines).replace("\n", newline).encode()) == []


def test_a_comment_reaches_no_other_line(found):
    lines = f"{IDLE_INPUT}\n  {IGNORE}"
    assert found(with_input(lines)) == ["warning unused-input", "warning unused-ignore"]


def test_a_comment_at_the_end_of_the_file_is_unused(found):
    assert found(PIPELINE + IGNORE) == ["warning unused-ignore"]


def test_text_that_looks_like_a_comment_ignores_nothing(found):
    lines = f'  - {{ id: "spare {IGNORE}", writes: ticket.closed }}'
    assert found(with_input(lines)) == ["warning unused-input"]


@pytest.mark.parametrize("codes", ["[unused-inptu]", "[]", ""])
def test_a_comment_with_no_known_code_is_reported(found, codes):
    lines = f"{IDLE_INPUT} # sitegen: ignore{codes}"
    assert found(with_input(lines)) == ["warning unused-input", "warning unknown-code"]


def test_a_comment_cannot_ignore_an_error(found):
    pipeline = BROKEN_PIPELINE.rstrip() + " # sitegen: ignore[unknown-knot]"
    assert found(pipeline) == ["error unknown-knot", "warning unused-ignore"]


def test_a_comment_cannot_ignore_a_warning_that_the_settings_raised(found):
    pipeline = with_input(f"{IDLE_INPUT} {IGNORE}")
    assert found(pipeline, rule("error")) == ["error unused-input", "warning unused-ignore"]


def test_a_comment_is_not_unused_just_because_the_settings_agree(found):
    assert found(with_input(f"{IDLE_INPUT} {IGNORE}"), rule("off")) == []


def test_a_code_that_is_a_warning_elsewhere_stays_an_error_here(found):
    assert found(PIPELINE + "colour: red", rule("off", code="unknown-key")) == ["error unknown-key"]


def test_the_settings_may_soften_the_errors_of_drafts_alone(found):
    assert found(BROKEN_PIPELINE, 'drafts = "warn"', "drafts/a.yaml") == ["warning unknown-knot"]


@pytest.mark.parametrize(
    ("code", "complaint"),
    [("unknown-knot", "is an error, which cannot be tuned"), ("unused-inptu", "'unused-input'?")],
)
def test_the_settings_may_name_only_a_known_warning(write, sitegen, code, complaint):
    write({"catalogue/a.yaml": PIPELINE, "catalogue/sitegen.toml": rule("off", code=code)})
    result = sitegen("check")
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert "sitegen.toml:2:1" in result.stderr


def test_the_summary_counts_what_was_left_out(write, sitegen):
    write(
        {
            "catalogue/a.yaml": with_input(f"{IDLE_INPUT} {IGNORE}"),
            "catalogue/b.yaml": with_input(),
            "catalogue/c.yaml": BROKEN_PIPELINE,
            "catalogue/sitegen.toml": 'exclude = ["c.yaml"]\n' + rule("off", "b.yaml"),
        }
    )
    assert sitegen("check", "--strict").stdout == (
        "Passed: 2 entries, 0 errors, 0 warnings (1 entry excluded, 2 warnings ignored)\n"
    )


def test_a_comment_works_in_a_toml_formula_but_not_within_its_strings(found):
    formula = 'formula = "a"\ncolour = "red" # sitegen: ignore[unknown-key]\n'
    formula += 'shade = "dark # sitegen: ignore[unknown-key]"\n'
    assert found(formula, file="a.formula.toml") == ["warning unknown-key"]
