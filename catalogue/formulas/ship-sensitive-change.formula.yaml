formula: ship-sensitive-change
extends: ship-change
description: |
  Ship a change to code that handles money, credentials or personal data.

  It has no steps of its own. Its rules put every draft through a secrets scan, test the result three
  ways in parallel, and hold the merge until a reviewer approves.
version: 1

compose:
  - expand: { target: build, with: draft-and-revise }

  - aspect: { pointcut: "build.*", with: secrets-scan }

  - branch:
      from: build.revise-scan
      steps:
        - id: fuzz
          title: Fuzz the new inputs
          description: Feed each new parser and endpoint malformed input for ten minutes.
        - id: check-access
          title: Check who can reach it
          description: Call each new endpoint with no account, and with another customer's.
        - id: rehearse-rollback
          title: Rehearse the rollback
          description: Deploy to staging, undo it as the plan says, and confirm that no data is lost.
      join: review

  - loop:
      step: review
      until: review.output.approved == true
      max: 3
      on-max: escalate

  - gate:
      before: merge
      condition: review.output.objections.count == 0
      message: Every objection must be settled before the merge

  - insert:
      after: merge
      step:
        id: watch
        title: Watch it in production
        description: Compare error rates and latency with the hour before the merge.
