# A pipeline with no schemas needs no folder of its own.
pipeline: release-gate
title: Clear a release once it is built, tested and signed off

inputs:
  - { id: freeze, writes: freeze.declared, field: reason }
  - { id: build, writes: build.published, field: version }
  - { id: tests, writes: smoke.tests.passed, field: run }
  - { id: approver, writes: release.signed.off, field: name }

knots:
  - id: candidate.sound
    strategy: deterministic
    wind:
      collect:
        - { as: version, match: build.published, field: version }
        - { as: tests, match: smoke.tests.passed, field: run }
    condition: version != null && tests != null

  - id: release.clear
    strategy: deterministic
    wind:
      collect:
        - { as: candidate, match: candidate.ready, field: understanding }
        - { as: approver, match: release.signed.off, field: name }
        - { as: freeze, match: freeze.declared, field: reason }
    condition: candidate != null && approver != null && freeze == null

descriptors:
  - { id: nominate, on: candidate.sound, action: emit, writes: candidate.ready }
  - { id: clear, on: release.clear, action: emit, writes: release.cleared }
