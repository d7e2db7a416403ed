name: batch-revert
description: Reverts a unit on a batch's branch, together with the units that are built on it.
inputs:
  run: { description: "The batch's run, or its branch." }
  unit: { description: The unit's name. }
  repo: { description: The repository's folder. By default the only one in the workspace., default: "" }
  merger: { description: The agent whose name is on the result. By default the workflow's., default: "" }

steps:
  - id: open
    tool: batch
    args: { action: open, repo: "${{ inputs.repo }}", merger: "${{ inputs.merger }}" }
    idempotent: true
    outputSchema: { type: object }

  - id: revert
    needs: [open]
    tool: batch
    args:
      action: revert
      repo: ${{ steps.open.output.repo }}
      merger: ${{ steps.open.output.merger }}
      run: ${{ inputs.run }}
      unit: ${{ inputs.unit }}
      key: ${{ step.key }}
    idempotent: true
    outputSchema: { type: object }

  - id: check
    needs: [revert]
    tool: exec
    readOnly: true
    args:
      workdir: ${{ steps.open.output.repo }}
      env: { COMMIT: "${{ steps.revert.output.commit }}", CHECK: "${{ steps.revert.output.check }}" }
      command: |
        copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT
        export REPO="$PWD" && commit=$(git rev-parse --verify "$COMMIT") &&
          git clone --quiet --shared --no-checkout . "$copy" && cd "$copy" &&
          git checkout --quiet --detach "$commit" && "${BASH:-sh}" -c "$CHECK" </dev/null
    idempotent: true
    continueOnError: true

output: |
  ${{ steps.revert.output.report }}

  ${{ steps.check.status == "succeeded" ? "The check passes on what remains." : "The check FAILS on what remains:\n" + steps.check.error }}
