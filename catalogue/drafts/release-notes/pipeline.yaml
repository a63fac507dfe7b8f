pipeline: release-notes
title: Write release notes from merged changes

inputs:
  - { id: changes, writes: change.merged, field: summary }

knots:
  - id: release.understood
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: changes, match: change.merged, reduce: append, field: summary }
      integrate: through_world
      budget: 5
    condition:
      questions:
        - What can a user do now that they could not before?
        - What must a user change before upgrading?
      threshold_grade: 0.75

descriptors:
  - id: write.notes
    on: release.understood
    on_as: release
    action: operator
    service:
      instruction: Write for users. Leave out changes that they cannot notice.
      schema: schemas/notes.schema.json
      emit: { writes: notes.drafted }
