import { Group, NativeSelect, Stack, Text, Textarea, TextInput } from "@mantine/core";
import type { WorkflowFile } from "@switchyard/protocol";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { useNavigate } from "react-router";
import { useChange } from "../../gateway/index.ts";
import { ChangeButton } from "../../ui/index.ts";
import { asText } from "./value.tsx";

type Input = WorkflowFile["inputs"][string];

export function StartForm({ file: { name, description, inputs } }: { file: WorkflowFile }): ReactNode {
  const navigate = useNavigate();
  // Only what was changed is sent, so the gateway fills in the defaults.
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const run = useChange("workflows.run", { onSuccess: ({ id }) => void navigate(`/workflows/${id}`) });
  const declared = Object.entries(inputs);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const given = [...typed].map(([key, text]) => [key, valueOf(text, inputs[key])] as const);
    run.mutate({ name, inputs: Object.fromEntries(given) });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        {description && <Text size="sm">{description}</Text>}
        {declared.map(([key, input]) => (
          <Field key={key} name={key} input={input} onType={(text) => setTyped((all) => new Map(all).set(key, text))} />
        ))}
        <Group justify="space-between">
          <Text size="xs" c="dimmed">
            {declared.length === 0 && "It takes no inputs. "}It runs with the operator's rights.
          </Text>
          <ChangeButton type="submit" loading={run.isPending}>
            Start
          </ChangeButton>
        </Group>
      </Stack>
    </form>
  );
}

function Field({ name, input, onType }: { name: string; input: Input; onType: (text: string) => void }): ReactNode {
  const required = input.default === undefined;
  const field = {
    label: name,
    description: input.description,
    required,
    defaultValue: required ? "" : asText(input.default),
    onChange: ({ target }: { target: { value: string } }) => onType(target.value),
  };
  switch (input.type) {
    case "string":
      return <Textarea {...field} rows={2} resize="vertical" />;
    case "number":
      return <TextInput {...field} type="number" step="any" />;
    case "boolean":
      return <NativeSelect {...field} data={[...(required ? [""] : []), "true", "false"]} />;
    case "list":
      return <Textarea {...field} rows={4} resize="vertical" placeholder="One item a line, or a JSON list" />;
    case "object":
      return <Textarea {...field} rows={4} resize="vertical" placeholder="A JSON object" />;
  }
}

/** The gateway reads text as the declared type, and says what does not fit. */
function valueOf(text: string, input: Input | undefined): unknown {
  if (input?.type !== "list" || text.trimStart().startsWith("[")) return text;
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
