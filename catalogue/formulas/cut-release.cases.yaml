cases:
  - name: nothing rolls out without a sign-off
    vars: { version: 2.4.0 }
    expect: { blocked: sign-off }

  - name: a stable release is announced
    vars: { version: 2.4.0 }
    open: [sign-off]
    expect:
      order: [sign-off, roll-out.first, roll-out.rest, announce]

  - name: a beta is not
    vars: { version: 2.5.0, channel: beta }
    open: [sign-off]
    expect: { skipped: announce }
