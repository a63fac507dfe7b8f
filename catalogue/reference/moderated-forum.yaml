# A target shape. It uses constructs that the format reserves and no machine runs yet,
# so the compiler rejects it.
pipeline: moderated-forum
title: Stop a run when a post breaks the rules

inputs:
  - { id: post, writes: post.submitted, field: text }

branches:
  - { id: main, role: root }
  - { id: moderation, role: guard }

knots:
  - id: post.understood
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: post, match: post.submitted, reduce: append, field: text }
    condition:
      questions: [What does the post ask?]
      threshold_grade: 0.7

  - id: rules.broken
    strategy: semantic_evaluator
    listen_on: moderation
    wind:
      collect:
        - { as: post, match: post.submitted, reduce: append, field: text }
    condition:
      questions: [Does the post keep to the forum's rules?]
      threshold_grade: 0.9
      polarity: out_of_bounds

descriptors:
  - id: suggest.threads
    on: post.understood
    action: emit
    writes: threads.suggested
    fanout: { limit: 3 }

  - id: withhold
    on: rules.broken
    action: emit
    writes: post.withheld
    terminal: true
