# switchyard workflow run gated-deploy --input version=1.4.0
#
# It drives a script of yours in the agent's workspace, as `sh deploy.sh <action> <version>`. The actions are below.
# Each call has IDEMPOTENCY_KEY set. After a crash a call may come again with the same key, and must then do no more
# than finish what the first began. An undo has the key of the call that it undoes, and may find nothing to undo.
name: gated-deploy
description: Builds and tests a version, deploys it once a person approves, and rolls it back if it is not healthy.

inputs:
  version: { type: string, description: What to deploy. }
  script: { type: string, default: deploy.sh, description: The shell script that does each action. }

steps:
  - id: build
    tool: exec
    args:
      command: sh ${{ inputs.script }} build ${{ inputs.version }}
      env: &keyed { IDEMPOTENCY_KEY: "${{ step.key }}" }
    idempotent: true
    verify:
      tool: exec
      args:
        command: sh ${{ inputs.script }} test ${{ inputs.version }}
        env: *keyed
    rollbackPoint: true

  - id: gate
    needs: [build]
    approval: Version ${{ inputs.version }} is built and has passed its tests. Deploy it?

  - id: migrate
    needs: [gate]
    tool: exec
    args:
      command: sh ${{ inputs.script }} migrate ${{ inputs.version }}
      env: *keyed
    idempotent: true
    undo:
      tool: exec
      args:
        command: sh ${{ inputs.script }} unmigrate ${{ inputs.version }}
        env: *keyed
      idempotent: true

  - id: release
    needs: [migrate]
    tool: exec
    args:
      command: sh ${{ inputs.script }} release ${{ inputs.version }}
      env: *keyed
    idempotent: true
    undo:
      tool: exec
      args:
        command: sh ${{ inputs.script }} unrelease ${{ inputs.version }}
        env: *keyed
      idempotent: true

  - id: health
    needs: [release]
    tool: exec
    args:
      command: sh ${{ inputs.script }} health ${{ inputs.version }}
      env: *keyed
    idempotent: true
    timeoutSeconds: 120
    retries: 1

output: Version ${{ inputs.version }} is live.
