name: Skillplane sync
description: >-
  Shows what a pull request would change in a Skillplane catalogue, and syncs the skills once it is
  merged.

inputs:
  url:
    description: The server's address.
    required: true
  token:
    description: A token that is bound to the source.
    required: true
  source:
    description: The source that owns these skills.
    required: true
  path:
    description: The folder that holds all of the source's skills.
    default: .
  dry-run:
    description: With "true" it only checks and reports. With "false" it syncs.
    default: "true"
  options:
    description: More arguments for `skillplane sync`, one on each line, such as --archive-up-to=5.
    default: ""

outputs:
  markdown:
    description: The path of the report as Markdown, which is also in the job's summary.
    value: ${{ steps.sync.outputs.markdown }}
  json:
    description: The path of the report as JSON.
    value: ${{ steps.sync.outputs.json }}

runs:
  using: composite
  steps:
    # The package is on no registry, so the command is built from the runner's copy of this
    # repository. This is a step of its own, so that the build never has the token.
    - name: Build skillplane
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/build.js"

    # Inputs go through the environment, since an expression in `run` would become shell code.
    - name: Run skillplane sync
      id: sync
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/main.js"
      env:
        SKILLPLANE_URL: ${{ inputs.url }}
        SKILLPLANE_TOKEN: ${{ inputs.token }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_OPTIONS: ${{ inputs.options }}
