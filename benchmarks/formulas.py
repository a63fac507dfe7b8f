"""Formulas that pass `--strict`, in both dialects."""

import json

from benchmarks.words import Words

SHARED = {
    "in-two-passes.formula.yaml": """\
formula: in-two-passes
type: expansion
template:
  - { id: "{target}.draft", title: "Draft: {target.title}" }
  - { id: "{target}.polish", title: "Polish: {target.title}", needs: ["{target}.draft"] }
""",
}


def workflow(name: str, seed: str, count: int | None = None) -> tuple[str, list[str]]:
    """A Beads file's text, and its steps' ids."""
    words = Words(f"{seed}:{name}")
    ids = [words.name("-") for _ in range(count or words.randint(5, 12))]
    text = f'formula = "{name}"\ndescription = "{words.sentence()}."\nversion = 1\n'
    text += '\n[vars.topic]\ndescription = "What the work is about"\ndefault = "it"\n'
    for place, step in enumerate(ids):
        earlier = ids[max(0, place - 3) : place]
        needs = words.sample(earlier, min(len(earlier), words.randint(1, 2)))
        description = "\n".join(f"- {words.sentence()} in `{{{{topic}}}}`." for _ in range(3))
        text += f'\n[[steps]]\nid = "{step}"\ntitle = "{words.sentence()}"\n'
        text += f'needs = {json.dumps(needs)}\ndescription = """\n{description}\n"""\n'
    return text, ids


def family(name: str, seed: str) -> dict[str, str]:
    """A workflow, and a MEOW formula that extends and expands it."""
    text, ids = workflow(name, seed)
    child = (
        f"formula: {name}-careful\nextends: {name}\ncompose:\n"
        f"  - expand: {{ target: {ids[2]}, with: in-two-passes }}\n"
        f"  - advice: {{ target: {ids[-1]}, before: double-check }}\n"
    )
    return {f"{name}.formula.toml": text, f"{name}-careful.formula.yaml": child}


def rehearsed_chain(count: int) -> dict[str, str]:
    steps = "".join(f"  - {{ id: s{n}, needs: [{f's{n - 1}' * bool(n)}] }}\n" for n in range(count))
    return {
        "chain.formula.yaml": f"formula: chain\nsteps:\n{steps}",
        "chain.cases.yaml": "cases:\n  - name: it finishes\n",
    }
