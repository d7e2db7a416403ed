name: batch-unit
description: One unit of a batch, which starts it.
inputs:
  batch: { type: object }
  change: { type: string }
  check: { type: string }
  unit: { type: object }
  builtOn: { type: list }

steps:
  - id: base
    description: Joins the work of the units that this one builds on.
    tool: batch
    args:
      action: base
      repo: ${{ inputs.batch.repo }}
      merger: ${{ inputs.batch.merger }}
      commit: ${{ inputs.batch.commit }}
      units: ${{ inputs.builtOn }}
    idempotent: true

  - id: work
    needs: [base]
    agent: ${{ inputs.batch.agent }}
    isolation: worktree
    repo: ${{ inputs.batch.repo }}
    base: ${{ steps.base.output }}
    ownedPaths: ${{ inputs.unit.paths }}
    prompt: |
      You own the unit ${{ inputs.unit.name }}: ${{ inputs.unit.task }}

      It is one part of this change, whose other parts have other owners: ${{ inputs.change }}

      Nothing of an earlier attempt is in your worktree. Your work must pass this check: ${{ inputs.check }}
    verify:
      tool: exec
      readOnly: true
      args:
        workdir: ${{ inputs.batch.repo }}
        env:
          COMMIT: "${{ has(artifacts.branch) ? artifacts.branch : steps.base.output }}"
          CHECK: ${{ inputs.check }}
          UNIT: ${{ inputs.unit.name }}
        command: |
          copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT
          export REPO="$PWD" && commit=$(git rev-parse --verify "$COMMIT") &&
            git clone --quiet --shared --no-checkout . "$copy" && cd "$copy" &&
            git checkout --quiet --detach "$commit" && "${BASH:-sh}" -c "$CHECK" </dev/null ||
            { echo "The unit $UNIT, on $COMMIT, fails the check."; exit 1; }

output:
  base: ${{ steps.base.output }}
  branch: ${{ steps.work.artifacts.?branch.orValue(null) }}
