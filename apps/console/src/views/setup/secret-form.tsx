import { Alert, Anchor, Group, List, PasswordInput, SegmentedControl, Stack, Text } from "@mantine/core";
import type { MethodResult } from "@switchyard/protocol";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { Link } from "react-router";
import { useCanChange, useChange, useMethod, useStatus } from "../../gateway/index.ts";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { ChangeButton, Loaded } from "../../ui/index.ts";
import type { Choice } from "./choices.tsx";

interface ChooserProps {
  label: string;
  choices: Choice[];
  chosen: Choice;
  onChoose: (id: string) => void;
}

export function Chooser({ label, choices, chosen, onChoose }: ChooserProps): ReactNode {
  const data = choices.map(({ id, name }) => ({ value: id, label: name }));
  return <SegmentedControl aria-label={label} data={data} value={chosen.id} onChange={onChoose} />;
}

interface SecretFormProps {
  choice: Choice;
  action: string;
  whyUnused: (config: unknown, status: MethodResult<"status">) => string[];
  /** Called if what was saved is now in use. */
  onInUse?: () => void;
}

/** Saves a choice's secrets, and says so if they have no effect. */
export function SecretForm({ choice, action, whyUnused, onInUse }: SecretFormProps): ReactNode {
  const canChange = useCanChange();
  const [values, setValues] = useState<Record<string, string>>({});
  const [isJudged, setJudged] = useState(false);
  const status = useStatus();
  const config = useMethod("config.get", {}, { refreshOn: ["config.changed"] });
  const save = useChange("secrets.set");

  async function judge(result: MethodResult<"secrets.set">): Promise<void> {
    setValues({});
    // Which model serves may itself follow from the key, so only what is read after the save counts.
    const joined = { cancelRefetch: false };
    const [file, now] = await Promise.all([config.refetch(joined), status.refetch(joined)]);
    setJudged(true);
    const isApplied = result.overridden.length === 0 && result.status.serving === "file";
    if (isApplied && file.data && now.data && whyUnused(file.data.config, now.data).length === 0) onInUse?.();
  }
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setJudged(false);
    save.mutate({ values }, { onSuccess: (result) => void judge(result) });
  }

  return (
    <Stack component="form" onSubmit={submit}>
      <Steps steps={choice.steps} />
      {choice.secrets.map(({ label, variable, placeholder }) => (
        <PasswordInput
          key={variable}
          required
          withAsterisk={false}
          autoComplete="off"
          label={label}
          description={`Kept as ${variable} in the home's .env, and never shown again.`}
          placeholder={placeholder}
          disabled={!canChange}
          value={values[variable] ?? ""}
          onChange={({ target }) => setValues({ ...values, [variable]: target.value.trim() })}
        />
      ))}
      <Group>
        <ChangeButton type="submit" loading={save.isPending || (save.isSuccess && !isJudged)}>
          {action}
        </ChangeButton>
      </Group>
      {save.data && isJudged && status.data && (
        <Loaded query={config}>
          {(file) => (
            <Outcome
              overridden={save.data.overridden}
              status={file.status}
              unused={whyUnused(file.config, status.data)}
            />
          )}
        </Loaded>
      )}
    </Stack>
  );
}

function Steps({ steps }: { steps: ReactNode[] }): ReactNode {
  if (steps.length === 1) return <Text size="sm">{steps[0]}</Text>;
  return (
    <List type="ordered" size="sm" spacing={6} style={{ overflowWrap: "anywhere" }}>
      {steps.map((step, index) => (
        <List.Item key={index}>{step}</List.Item>
      ))}
    </List>
  );
}

function Outcome({ overridden, status, unused }: MethodResult<"secrets.set"> & { unused: string[] }): ReactNode {
  const icon = <TriangleAlert size={18} />;
  const toConfig = (
    <Anchor component={Link} to="/config" size="sm" display="block" mt="xs" underline="always">
      Open the configuration
    </Anchor>
  );
  if (overridden.length > 0) {
    return (
      <Alert color="yellow" icon={icon} title="Saved, but the environment overrides it">
        The gateway was started with {overridden.join(" and ")} set, and keeps using that. Change or unset it where the
        gateway is started, then restart.
      </Alert>
    );
  }
  if (status.serving === "last-good") {
    return (
      <Alert color="red" icon={icon} title="Saved, but not applied, because of errors">
        <Diagnostics diagnostics={status.diagnostics.filter(({ severity }) => severity === "error")} />
        {toConfig}
      </Alert>
    );
  }
  if (unused.length > 0) {
    return (
      <Alert color="yellow" icon={icon} title="Saved, but the configuration does not use it">
        {unused.join(" ")}
        {toConfig}
      </Alert>
    );
  }
  return (
    <Text size="sm" c="dimmed" role="status">
      Saved and applied.
    </Text>
  );
}
