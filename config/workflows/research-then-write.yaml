# switchyard workflow run research-then-write --input topic="PostgreSQL and MySQL write performance"
#
# Give one agent `capabilities: [research]` and another `capabilities: [writing]`. A lone agent does both.
name: research-then-write
description: Researches a topic, writes an article from that evidence alone, and publishes it once it has passed review.

inputs:
  topic: { type: string, description: What to find out. }
  path: { type: string, default: article.md, description: "Where the article is published, in the workspace." }

steps:
  - id: research
    capability: research
    allowed: [read, network]
    prompt: |
      Research this topic: ${{ inputs.topic }}

      Answer in this form:
      {"topic": "…", "evidence": ["one measured fact", "another"], "source": "where they are from", "conclusion": "…"}
    outputSchema:
      type: object
      required: [topic, evidence, source, conclusion]
      properties:
        topic: { type: string }
        evidence: { type: array, items: { type: string } }
        source: { type: string }
        conclusion: { type: string }
    rules:
      - check: output.evidence.exists(fact, fact.trim() != "")
        message: there is no evidence; give the facts that the conclusion rests on
      - check: output.source.trim() != "" && output.conclusion.trim() != ""
        message: the source or the conclusion is empty
    confirms: [conclusion]

  - id: write
    needs: [research]
    capability: writing
    allowed: []
    prompt: |
      Write a short article from this research. Add no fact of your own: if one is missing, ask for it.
      ${{ steps.research.output }}

      Answer in this form, with the conclusion copied word for word:
      {"title": "…", "body": "Markdown", "conclusion": "…"}
    outputSchema:
      type: object
      required: [title, body, conclusion]
      properties:
        title: { type: string, minLength: 1 }
        body: { type: string, minLength: 1 }
        conclusion: { type: string }
    critic:
      prompt: Pass the article only if every fact in it is in the research that its writer was given.

  # Writing the same file again changes nothing, so a crash here is harmless.
  - id: publish
    needs: [write]
    tool: write
    args:
      path: ${{ inputs.path }}
      content: |
        # ${{ steps.write.output.title }}

        ${{ steps.write.output.body }}

        ${{ steps.write.output.conclusion }}

        Source: ${{ steps.research.output.source }}

output: 'Published "${{ steps.write.output.title }}" as ${{ inputs.path }}.'
