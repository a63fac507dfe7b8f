"""Formulas that several of these tests run."""

SHINY = {
    "catalogue/shiny.formula.yaml": """
        formula: shiny
        steps: [{id: design}, {id: implement}, {id: review}, {id: test}, {id: submit}]
        sequence: [design, implement, review, test, submit]
    """,
    "catalogue/rule-of-five.formula.yaml": """
        molecule: rule-of-five
        type: expansion
        template:
          - {id: "{target}.draft"}
          - {id: "{target}.refine-1", needs: ["{target}.draft"]}
          - {id: "{target}.refine-2", needs: ["{target}.refine-1"]}
          - {id: "{target}.refine-3", needs: ["{target}.refine-2"]}
          - {id: "{target}.refine-4", needs: ["{target}.refine-3"]}
    """,
    "catalogue/security-audit.formula.yaml": """
        aspect: security-audit
        pointcuts: ['glob("*.implement")', 'glob("*.submit")']
        advice:
          around:
            before: [{step: security-prescan, args: {target: "{step.id}"}}]
            after:
              - {step: security-postscan, args: {target: "{step.id}"}}
              - gate: {condition: security-postscan.output.approved == true}
    """,
    "catalogue/shiny-enterprise.formula.yaml": """
        molecule: shiny-enterprise
        extends: shiny
        compose:
          - expand: {target: implement, with: rule-of-five}
          - aspect: {pointcut: "implement.*", with: security-audit}
          - gate: {before: submit, condition: security-postscan.approved == true}
          - branch:
              from: implement.refine-4
              steps: [perf-test, load-test, chaos-test]
              join: review
          - loop: {step: review, until: review.output.approved == true, max: 3}
          - advice: {target: "*", before: log-start, after: log-end}
    """,
}

PATROL = {
    "catalogue/patrol.formula.yaml": """
        formula: patrol
        steps:
          - step: survey-workers
            on-complete:
              for-each: output.discovered_workers
              bond: polecat-arm
              with-vars: {polecat: "{item.name}", rig: "{item.rig}"}
          - {id: aggregate, needs: [survey-workers], waits_for: all-children}
    """,
    "catalogue/polecat-arm.formula.yaml": """
        formula: polecat-arm
        vars: {polecat: {required: true}, rig: {enum: [north, south], default: north}}
        steps:
          - {id: inspect, title: "Inspect {{polecat}} on {{rig}}"}
          - {id: report, needs: [inspect]}
    """,
}
WORKERS = {"discovered_workers": [{"name": name, "rig": "south"} for name in ("ace", "nux", "max")]}
