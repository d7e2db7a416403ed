name: batch
description: Makes a large change to a repository in parallel units, and merges those that pass onto a new branch.
inputs:
  change: { description: What is to change. }
  repo: { description: The repository's folder. By default the only one in the workspace., default: "" }
  merger: { description: The agent whose name is on the result. By default the workflow's., default: "" }
  check: { description: The command that every unit must pass. By default the planner proposes one., default: "" }

steps:
  - id: open
    description: Finds the repository, and the commit that the units start from.
    tool: batch
    args: { action: open, repo: "${{ inputs.repo }}", merger: "${{ inputs.merger }}" }
    idempotent: true
    outputSchema: { type: object }

  - id: plan
    needs: [open]
    agent: ${{ steps.open.output.agent }}
    allowed: [read]
    prompt: |
      Plan this change to the git repository in the folder "${{ steps.open.output.repo }}". Study it, and change nothing.

      ${{ inputs.change }}

      Split the work into at most 30 units, usually by directory. Each goes to an agent who sees only the change and
      its own task, and can write only the unit's paths: files or folders from the repository's top, with no patterns.
      No two units' paths may overlap. A unit that needs another's work names it in buildsOn, and is listed after it.

      Give one shell command as the check. It runs at the top of a fresh clone, which has no ignored files and may have
      no network. It must pass with any one unit done, together with those that it builds on, and with all of them.
      ${{ inputs.check == "" ? "" : "The check has been chosen already, so give exactly this: " + inputs.check }}
    outputSchema:
      type: object
      required: [check, units]
      properties:
        check: { type: string, pattern: '\S', maxLength: 2000 }
        units:
          type: array
          minItems: 1
          maxItems: 30
          items:
            type: object
            required: [name, task, paths, buildsOn]
            properties:
              name: { type: string, pattern: "^[a-z0-9][a-z0-9-]{0,39}$" }
              task: { type: string, minLength: 1, maxLength: 4000 }
              paths: { type: array, minItems: 1, maxItems: 50, items: { type: string, maxLength: 300 } }
              buildsOn: { type: array, items: { type: string } }
    rules:
      - check: inputs.check == "" || output.check == inputs.check
        message: the check is not the one that was chosen
    verify:
      tool: batch
      args: { action: check_plan, units: "${{ output.units }}" }

  - id: approve
    needs: [plan]
    approval: |
      Start this batch in the repository "${{ steps.open.output.repo }}"? ${{ steps.open.output.merger }} merges it onto a new branch.

      This command will run on every unit, and on the whole:
      ${{ steps.plan.output.check }}

      ${{ steps.plan.output.units.map(unit,
        "- " + unit.name + " owns " + unit.paths.join(", ")
          + (size(unit.buildsOn) > 0 ? ", and builds on " + unit.buildsOn.join(", ") : "") + ": " + unit.task
      ).join("\n") }}

  - id: units
    needs: [approve]
    forEach: steps.plan.output.units
    after: steps.plan.output.units.filter(unit, unit.name in item.buildsOn)
    continueOnError: true
    workflow: batch-unit
    inputs:
      batch: ${{ steps.open.output }}
      change: ${{ inputs.change }}
      check: ${{ steps.plan.output.check }}
      unit: ${{ item }}
      builtOn: ${{ after }}

  - id: merge
    needs: [units]
    tool: batch
    args:
      action: merge
      repo: ${{ steps.open.output.repo }}
      merger: ${{ steps.open.output.merger }}
      onto: ${{ steps.open.output.reference }}
      check: ${{ steps.plan.output.check }}
      units: ${{ steps.units.items }}
      run: ${{ run.id }}
      key: ${{ step.key }}
    idempotent: true
    outputSchema: { type: object }

  - id: check
    needs: [merge]
    tool: exec
    readOnly: true
    args:
      workdir: ${{ steps.open.output.repo }}
      env: { COMMIT: "${{ steps.merge.output.commit }}", CHECK: "${{ steps.plan.output.check }}" }
      command: |
        copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT
        export REPO="$PWD" && commit=$(git rev-parse --verify "$COMMIT") &&
          git clone --quiet --shared --no-checkout . "$copy" && cd "$copy" &&
          git checkout --quiet --detach "$commit" && "${BASH:-sh}" -c "$CHECK" </dev/null
    idempotent: true
    continueOnError: true

output: |
  ${{ steps.merge.output.report }}

  ${{ steps.check.status == "succeeded" ? "The check passes on the whole." : "The check FAILS on the whole:\n" + steps.check.error }}

  Merged by ${{ steps.open.output.merger }}. To take it: git merge ${{ steps.merge.output.branch }}
