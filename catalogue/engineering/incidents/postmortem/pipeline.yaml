pipeline: incident-postmortem
title: Write a postmortem from three angles that inform each other

inputs:
  - { id: chat, writes: incident.chat.exported, field: transcript }
  - { id: alerts, writes: incident.alert.raised, field: alert }
  - { id: deploys, writes: deploy.recorded, field: change }

# A canvas: each cell reads what its siblings have worked out. The budgets end the exchange.
knots:
  - id: angle.timeline
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: chat, match: incident.chat.exported, reduce: append, field: transcript }
        - { as: alerts, match: incident.alert.raised, reduce: append, field: alert }
        - as: cause
          match: inference.response
          reduce: append
          field: state
          where: [{ field: lane, equals: cause }]
      integrate: through_world
      lane: timeline
      budget: 4
    condition:
      questions:
        - When did it start, when was it noticed, and when did it end?
      threshold_grade: 0.8

  - id: angle.cause
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: deploys, match: deploy.recorded, reduce: append, field: change }
        - as: others
          match: inference.response
          reduce: append
          field: state
          where: [{ field: lane, not_equals: cause }]
      integrate: through_world
      lane: cause
      budget: 5
    condition:
      questions:
        - Which change or event set it off?
        - Why did the safeguards let it through?
      threshold_grade: 0.75

  - id: angle.impact
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: alerts, match: incident.alert.raised, reduce: append, field: alert }
        - as: timeline
          match: inference.response
          reduce: append
          field: state
          where: [{ field: lane, equals: timeline }]
      integrate: through_world
      lane: impact
      budget: 3
    condition:
      questions:
        - Who could not do what, and for how long?
      threshold_grade: 0.7

descriptors:
  - id: write.postmortem
    action: operator
    demands:
      - { as: timeline, knot: angle.timeline }
      - { as: cause, knot: angle.cause }
      - { as: impact, knot: angle.impact }
    gates:
      - { scope: cause, min_grade: 0.75 }
    service:
      instruction: >
        Write the postmortem. Name systems and decisions, never people.
      schema: schemas/postmortem.schema.json
      emit: { writes: postmortem.drafted }
