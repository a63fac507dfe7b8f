cases:
  - name: approved in the second round
    vars: { change: rotate the signing key }
    outputs:
      "*-scan": { findings: [] }
      review:
        - { approved: false, objections: [The old key is never revoked] }
        - { approved: true, objections: [] }
    expect:
      order: [build.revise-scan, fuzz, review, review, merge, watch]
      rounds: { review: 2 }

  - name: a leaked secret stops the work
    vars: { change: rotate the signing key }
    outputs:
      "*-scan": { findings: [] }
      build.draft-scan: { findings: [A private key in the test fixtures] }
    expect: { blocked: build.critique }

  - name: three refusals escalate
    vars: { change: rotate the signing key }
    outputs:
      "*-scan": { findings: [] }
      review: { approved: false, objections: [The old key is never revoked] }
    expect:
      blocked: review
      rounds: { review: 3 }

  - name: an open objection holds the merge
    description: Letting the escalated review through is not enough.
    vars: { change: rotate the signing key }
    outputs:
      "*-scan": { findings: [] }
      review: { approved: false, objections: [The old key is never revoked] }
    open: [review]
    expect: { blocked: merge }
