import { Group, Stack, Text } from "@mantine/core";
import type { AccountStatus } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { useChange } from "../../gateway/index.ts";
import { ChangeButton, Panel, StatusBadge, useParam } from "../../ui/index.ts";
import { CHANNELS } from "./choices.tsx";
import { Chooser, SecretForm } from "./secret-form.tsx";
import { whyTokenIsUnused } from "./unused.ts";

export function ChannelStep({ accounts }: { accounts: AccountStatus[] }): ReactNode {
  const [param, choose] = useParam("channel");
  const channel = CHANNELS.find(({ id }) => id === (param || accounts[0]?.channel)) ?? CHANNELS[0];
  const own = accounts.filter((account) => account.channel === channel.id);
  return (
    <>
      <Panel title="Connect a channel">
        <Stack>
          <Chooser label="Channel" choices={CHANNELS} chosen={channel} onChoose={choose} />
          <SecretForm
            key={channel.id}
            choice={channel}
            action="Save and connect"
            whyUnused={(config) => whyTokenIsUnused(config, channel)}
          />
        </Stack>
      </Panel>
      <Panel title="Connection">
        <Stack aria-live="polite">
          {own.length === 0 && (
            <Text size="sm" c="dimmed">
              {channel.name} is off. Once it is on, its state shows here.
            </Text>
          )}
          {own.map((account) => (
            <Account key={account.accountId} {...account} />
          ))}
        </Stack>
      </Panel>
    </>
  );
}

function Account({ channel, accountId, state, identity, problem }: AccountStatus): ReactNode {
  const reconnect = useChange("channels.reconnect");
  return (
    <Stack gap="xs" align="flex-start">
      <Group>
        <StatusBadge status={state} />
        <Text size="sm" fw={600}>
          {identity}
        </Text>
        <Text size="sm" c="dimmed">
          account {accountId}
        </Text>
      </Group>
      {problem && (
        <>
          <Text size="sm">{problem}</Text>
          <ChangeButton
            size="xs"
            variant="default"
            loading={reconnect.isPending}
            onClick={() => reconnect.mutate({ channel, accountId })}
          >
            Try again
          </ChangeButton>
        </>
      )}
    </Stack>
  );
}
