"""Just enough of GitHub's runner to run the shell steps of a job or a composite action."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from sitegen.documents import parse
from tests.gate.repository import environment

_TOKEN = re.compile(r"'[^']*'|&&|\|\||!(?!=)|[A-Za-z_][\w.*-]*\(?")
_OPERATORS = {"&&": " and ", "||": " or ", "!": " not "}
_FUNCTIONS = {
    "cancelled": lambda: False,
    "format": str.format,
}


class Outcome(NamedTuple):
    passed: bool
    log: str
    actions: list[str]
    """The `uses` steps that were reached, without their versions."""


def read_yaml(path):
    document = parse(Path(path).read_text("utf-8"), "yaml")
    assert not document.problems
    return document.data


def evaluate(expression, context):
    """`context` is flat, as in `{"github.event_name": "push"}`, and what it lacks is empty."""

    def as_python(found):
        token = found[0]
        if token.startswith("'") or token.endswith("("):
            return token
        return _OPERATORS.get(token) or repr(context.get(token, ""))

    bare = expression.strip().removeprefix("${{").removesuffix("}}")
    return eval(f"({_TOKEN.sub(as_python, bare)})", dict(_FUNCTIONS))


def filled(variables, context):
    def value(found):
        result = evaluate(found[0], context)
        return str(result).lower() if isinstance(result, bool) else result

    return {name: re.sub(r"\$\{\{.*?\}\}", value, text) for name, text in variables.items()}


def run_steps(steps, context, variables):
    passed, log, actions, context = True, "", [], dict(context)
    for step in steps:
        condition = step.get("if", "'always'")
        if not (passed or "cancelled()" in condition) or not evaluate(condition, context):
            continue
        if "uses" in step:
            actions.append(step["uses"].partition("@")[0])
            continue
        assert "${{" not in step["run"], "text from an event must reach a script as a variable"
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            env=environment(
                GITHUB_ACTIONS="true", **variables | filled(step.get("env", {}), context)
            ),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        context[f"steps.{step.get('id')}.outcome"] = "failure" if done.returncode else "success"
        passed, log = passed and not done.returncode, log + done.stdout
    return Outcome(passed, log, actions)


def commands_in(log):
    """The workflow commands that the runner would obey, as (name, properties, message)."""
    found, resume = [], None
    for line in re.split(r"\r\n|[\r\n]", log):
        command = re.match(r"\s*::([^ :]+) ?(.*?)::(.*)", line) or re.search(
            r"##\[([^ \]]+) ?(.*?)\](.*)", line
        )
        if not command:
            continue
        name, properties, message = command.groups()
        if resume:
            resume = None if name == resume else resume
        elif name == "stop-commands":
            resume = message
        else:
            pairs = (pair.split("=", 1) for pair in properties.split(",") if pair)
            found.append(
                (name, {key: _unescaped(text) for key, text in pairs}, _unescaped(message))
            )
    assert resume is None, "the commands were never resumed"
    return found


def _unescaped(text):
    return re.sub(r"%(0D|0A|3A|2C|25)", lambda code: chr(int(code[1], 16)), text)
