pipeline: interview-digest
title: Turn customer interviews into ranked needs

inputs:
  - { id: transcripts, writes: interview.transcribed, field: transcript }

knots:
  - id: needs.heard
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: interviews, match: interview.transcribed, reduce: append, field: transcript }
      integrate: through_world
      budget: 8
    condition:
      questions:
        - Which difficulties come up in more than one interview?
        - How do people work round them today?
      threshold_grade: 0.8

descriptors:
  - id: digest
    on: needs.heard
    action: operator
    service:
      instruction: Rank the needs by how many people raised them. Quote without names.
      schema: schemas/needs.schema.json
      emit: { writes: digest.written }
