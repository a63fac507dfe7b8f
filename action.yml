name: sitegen
description: Check a catalogue of pipelines and formulas, say what a change breaks, and build its site.
branding:
  icon: check-circle
  color: blue

inputs:
  catalogue:
    description: The catalogue's folder.
    default: catalogue
  site:
    description: The folder to build the site in. Without it, the catalogue is only checked.
    default: ""
  strict:
    description: Whether warnings fail too, `true` or `false`.
    default: "false"
  base:
    description: >-
      The revision whose settings judge the change, and with which it is compared. By default the
      base of the pull request or merge group, which needs `fetch-depth: 0` on the checkout.
    default: ""
  fail-on:
    description: When the comparison fails, `breaking` or `never`.
    default: breaking

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install sitegen
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/sitegen"
        "$RUNNER_TEMP/sitegen/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Check, compare and build
      shell: bash
      env:
        CATALOGUE: ${{ inputs.catalogue }}
        SITE: ${{ inputs.site }}
        STRICT: ${{ inputs.strict }}
        FAIL_ON: ${{ inputs.fail-on }}
        # A pull request is checked out as a merge, whose first parent is the base.
        BASE: >-
          ${{ inputs.base || github.event.merge_group.base_sha
          || (github.event_name == 'pull_request' && format('{0}^1', github.sha)) || '' }}
      run: |
        sitegen="$RUNNER_TEMP/sitegen/bin/sitegen"
        gate=(check)
        if [ -n "$SITE" ]; then gate=(build --output "$SITE"); fi
        if [ -n "$BASE" ]; then gate+=(--settings-from "$BASE"); fi
        case "$STRICT" in
          true) gate+=(--strict) ;;
          false) ;;
          *) echo "::error::the input 'strict' must be true or false"; exit 2 ;;
        esac

        status=0
        "$sitegen" "${gate[@]}" --format github -- "$CATALOGUE" || status=$?
        if [ -n "$BASE" ]; then
          "$sitegen" diff --fail-on "$FAIL_ON" --format github -- "$BASE" "$CATALOGUE" || status=$?
        fi
        exit "$status"
