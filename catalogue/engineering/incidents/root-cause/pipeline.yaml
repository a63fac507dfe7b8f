pipeline: root-cause
title: Test several explanations of an outage side by side

inputs:
  - { id: symptoms, writes: symptom.observed, field: text }
  - { id: evidence, writes: evidence.attached, field: excerpt }

knots:
  - id: outage.described
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: symptoms, match: symptom.observed, reduce: append, field: text }
        - { as: evidence, match: evidence.attached, reduce: append, field: excerpt }
      integrate: through_world
      budget: 3
    condition:
      questions:
        - What fails, and what still works?
        - What do the logs and graphs show around the first failure?
      threshold_grade: 0.7

  - id: cause.named
    strategy: deterministic
    wind:
      collect:
        - { as: finding, match: cause.ranked, field: result }
    condition: finding != null

descriptors:
  - id: hypothesise
    on: outage.described
    on_as: outage
    action: operator
    service:
      instruction: >
        List explanations that exclude each other. For each, say what would prove it wrong.
      schema: schemas/hypotheses.schema.json
      emit:
        unfold:
          for_each: hypotheses
          knot:
            id: "hypothesis.{index}"
            strategy: semantic_evaluator
            wind:
              collect:
                - as: claim
                  match: hypothesis.raised
                  reduce: append
                  where: [{ field: number, equals: "{index}" }]
              integrate: through_world
              budget: 2
            condition:
              questions:
                - "Does the evidence support or rule out this: {item.claim}"
                - "Was this seen: {item.refuted_by}"
              threshold_grade: 0.6
          head:
            writes: hypothesis.raised
            data: { number: "{index}", claim: "{item.claim}", outage: "{scope.outage.state}" }
          close:
            id: rank.causes
            demands_from_items: { as: "h{index}", knot: "hypothesis.{index}" }
            service:
              instruction: Name the likeliest cause, and the safest way to restore service.
              schema: schemas/finding.schema.json
              emit: { writes: cause.ranked }

  - { id: page.on.call, on: cause.named, action: emit, writes: oncall.briefed }
