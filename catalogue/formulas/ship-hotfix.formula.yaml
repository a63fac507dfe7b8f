formula: ship-hotfix
extends: ship-change
description: |
  Ship an urgent fix: reproduce the fault instead of planning, and watch the result three times.
version: 1

vars:
  branch:
    description: The release branch to fix
    default: stable
  backport:
    description: Whether the main branch needs the fix too
    default: "yes"
    enum: ["yes", "no"]

steps:
  - id: plan
    title: Reproduce the fault
    description: Turn the report into a failing test. Say whether the fix `touches_data`.
    output: { touches_data: boolean }

  - id: snapshot
    title: Snapshot the database
    description: Take a snapshot, and confirm that it restores.
    needs: [plan]

  - id: merge
    title: Merge into {{branch}}
    description: Merge as soon as the build is green. A fix that touches data waits for the snapshot.
    needs:
      - review
      - { step: snapshot, when: plan.output.touches_data == true }

  - id: watch
    title: Watch the error rate
    description: Wait ten minutes, then compare the error rate with the day before.
    needs: [merge]
    blocks: [backport]

  - id: backport
    title: Carry the fix to main
    description: Cherry-pick the fix and its test.
    condition: "{{backport}}"

compose:
  - loop: { count: 3, body: [watch] }

  - advice:
      target: step("merge")
      around:
        before:
          id: announce
          title: Tell the on-call engineer
          description: Say what is about to go out, and how to undo it.
        after:
          id: confirm
          title: Confirm that it is live
          description: Run the failing test against production.
