pipeline: literature-survey
title: Survey a set of papers, theme by theme

runtime: { mode: single-thread, isolation: declared-only }

inputs:
  - { id: question, writes: survey.requested, field: question }
  - { id: abstracts, writes: paper.added, field: abstract }

branches:
  - { id: main, role: root }

knots:
  - id: brief.complete
    strategy: deterministic
    wind:
      collect:
        - { as: question, match: survey.requested, field: question }
        - { as: papers, match: paper.added, reduce: append, field: abstract }
      reset: never
    condition: question != null && papers != null

  - id: field.mapped
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: brief, match: survey.briefed, reduce: append }
      integrate: through_world
      lane: field
      budget: 3
    condition:
      questions:
        - Which papers bear on the question?
        - Where do they disagree?
      threshold_grade: 0.7

  - id: reading.notes
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: notes, match: inference.reasoning, reduce: append, field: reasoning }
      reset: never
    condition:
      questions: [What was noticed along the way?]
      threshold_grade: 0

  - id: survey.written
    strategy: deterministic
    wind:
      collect:
        - { as: survey, match: survey.drafted, field: result }
    condition: survey != null

descriptors:
  - { id: brief, on: brief.complete, action: emit, writes: survey.briefed }

  - id: split.into.themes
    on: field.mapped
    on_as: field
    action: operator
    gates:
      - { scope: field, min_grade: 0.7 }
    service:
      instruction: Divide the papers into themes that overlap as little as possible.
      schema: schemas/themes.schema.json
      emit:
        unfold:
          for_each: themes
          # The sown knots form a canvas: each reads every lane but its own.
          knot:
            id: "theme.{index}"
            strategy: semantic_evaluator
            wind:
              collect:
                - as: theme
                  match: theme.opened
                  reduce: append
                  where: [{ field: theme, equals: "t{index}" }]
                - as: neighbours
                  match: inference.response
                  reduce: append
                  field: state
                  where: [{ field: lane, not_equals: "t{index}" }]
              integrate: through_world
              lane: "t{index}"
              budget: 3
            condition:
              questions: ["{item.question}", "How strong is the evidence on {item.name}?"]
              threshold_grade: 0.7
          head:
            writes: theme.opened
            data: { theme: "t{index}", name: "{item.name}", overview: "{scope.field.state}" }
          close:
            id: write.survey
            demands_from_items: { as: "t{index}", knot: "theme.{index}" }
            gates:
              - { scope: t1, min_grade: 0.8 }
            service:
              instruction: Answer the question, and say which findings are disputed.
              schema: schemas/survey.schema.json
              emit: { writes: survey.drafted }

  - id: list.gaps
    on: survey.written
    on_as: draft
    action: operator
    demands:
      - { as: notes, knot: reading.notes }
    service:
      instruction: List what the notes raise and the survey leaves unanswered.
      schema: schemas/gaps.schema.json
      emit: { writes: survey.gaps.listed }
