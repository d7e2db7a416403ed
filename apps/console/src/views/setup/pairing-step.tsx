import { Alert, Code, Group, Stack, Text } from "@mantine/core";
import type { AccountStatus } from "@switchyard/protocol";
import { CircleCheck, MessageCircle, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { type ItemOf, useChange, useMethod } from "../../gateway/index.ts";
import { ChangeButton, EmptyState, Loaded, Panel } from "../../ui/index.ts";

interface PairingStepProps {
  accounts: AccountStatus[];
  paired: ItemOf<"pairing.approved"> | undefined;
}

export function PairingStep({ accounts, paired }: PairingStepProps): ReactNode {
  const requests = useMethod(
    "pairing.list",
    {},
    { refreshOn: ["pairing.requested", "pairing.approved", "audit.recorded"] },
  );
  const bot = accounts.find(({ state }) => state === "receiving");
  const waiting = bot ? (
    <EmptyState icon={MessageCircle} title={`Write to ${bot.identity ?? "your bot"} on ${bot.channel}`}>
      It answers a stranger with a code, and the request shows here. Someone whom the configuration already lets in
      needs no code.
    </EmptyState>
  ) : (
    <EmptyState icon={Unplug} title="No channel is receiving yet">
      Go back a step to connect one.
    </EmptyState>
  );
  return (
    <Panel title="Let yourself in">
      <Stack>
        {paired && (
          <Alert
            color="green"
            icon={<CircleCheck size={18} />}
            title={`${paired.senderName} is paired${paired.isOwner ? ", and is the owner" : ""}`}
          >
            Write to the bot on {paired.channel} again, and the agent answers.
          </Alert>
        )}
        <Loaded query={requests} empty={!paired && waiting}>
          {(list) => list.map((request) => <Request key={`${request.channel} ${request.code}`} {...request} />)}
        </Loaded>
      </Stack>
    </Panel>
  );
}

function Request({ channel, code, senderId, senderName }: ItemOf<"pairing.list">): ReactNode {
  const approve = useChange("pairing.approve");
  return (
    <Group justify="space-between" role="group" aria-label={senderName}>
      <Stack gap={2} flex="1 1 260px" style={{ overflowWrap: "anywhere" }}>
        <Text fw={600}>
          {senderName} <Code>{code}</Code>
        </Text>
        <Text size="sm" c="dimmed">
          {channel} user {senderId}. Check that this is the code that you were sent: if there is no owner yet, the first
          person let in becomes the owner.
        </Text>
      </Stack>
      <ChangeButton loading={approve.isPending} onClick={() => approve.mutate({ channel, code })}>
        Approve
      </ChangeButton>
    </Group>
  );
}
