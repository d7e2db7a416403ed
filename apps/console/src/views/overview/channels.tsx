import { Text, ThemeIcon } from "@mantine/core";
import type { AccountStatus } from "@switchyard/protocol";
import { RadioTower } from "lucide-react";
import type { ReactNode } from "react";
import { useChange } from "../../gateway/index.ts";
import { ChangeButton, EmptyState, Panel, StatusBadge } from "../../ui/index.ts";
import classes from "./overview.module.css";

function Account({ channel, accountId, state, identity, problem }: AccountStatus): ReactNode {
  const reconnect = useChange("channels.reconnect", { done: `Reconnecting ${channel}.` });
  return (
    <div className={classes.account}>
      <ThemeIcon variant="light" size={34} visibleFrom="xs">
        <RadioTower size={17} />
      </ThemeIcon>
      <div className={classes.name}>
        <Text size="sm" fw={600} tt="capitalize">
          {channel}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {identity ? `${identity} · ${accountId}` : accountId}
        </Text>
      </div>
      <StatusBadge status={state} />
      <ChangeButton
        size="compact-sm"
        fz="xs"
        variant="default"
        aria-label={`Reconnect ${channel} ${accountId}`}
        loading={reconnect.isPending}
        onClick={() => reconnect.mutate({ channel, accountId })}
      >
        Reconnect
      </ChangeButton>
      {problem && <p className={classes.problem}>{problem}</p>}
    </div>
  );
}

export function Channels({ accounts }: { accounts: AccountStatus[] }): ReactNode {
  return (
    <Panel title="Channels" flush>
      {accounts.length === 0 && (
        <EmptyState icon={RadioTower} title="No channel is connected">
          Connect Telegram, Slack or Discord, and its health will show here.
        </EmptyState>
      )}
      {accounts.map((account) => (
        <Account key={`${account.channel}/${account.accountId}`} {...account} />
      ))}
    </Panel>
  );
}
