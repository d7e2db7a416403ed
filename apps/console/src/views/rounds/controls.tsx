// What a person can do to an open round.
import { type ButtonProps, Group, Modal, NativeSelect, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { RoundDetail } from "@switchyard/protocol";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { useCanChange, useChange } from "../../gateway/index.ts";
import { ChangeButton, Panel } from "../../ui/index.ts";

export function Say({ round: { id, participants } }: { round: RoundDetail }): ReactNode {
  const [chosen, choose] = useState("");
  const [text, setText] = useState("");
  const say = useChange("rounds.say", { onSuccess: () => setText("") });
  const disabled = !useCanChange();
  const present = participants.filter(({ excusedFor }) => excusedFor === undefined).map(({ name }) => name);
  const to = present.find((name) => name === chosen);
  return (
    <Panel title="Interject">
      <Group align="end">
        <NativeSelect
          label="To"
          disabled={disabled}
          data={[{ value: "", label: "Everyone" }, ...present]}
          value={to ?? ""}
          onChange={({ target }) => choose(target.value)}
        />
        <Textarea
          label="Message"
          disabled={disabled}
          flex="1 1 14rem"
          autosize
          maxRows={8}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <ChangeButton disabled={!text.trim()} loading={say.isPending} onClick={() => say.mutate({ id, to, text })}>
          Say
        </ChangeButton>
      </Group>
    </Panel>
  );
}

export function AbortButton({ id }: { id: number }): ReactNode {
  const abort = useChange("rounds.abort");
  return (
    <RulingButton
      verb="Abort"
      target={`round ${id}`}
      consequence="It closes now, and delivers the views and the summary that there are. It cannot be taken up again."
      look={{ color: "red", variant: "light", size: "sm" }}
      isPending={abort.isPending}
      onRule={(reason, onSuccess) => abort.mutate({ id, reason }, { onSuccess })}
    />
  );
}

export function ExcuseButton({ id, agentId }: { id: number; agentId: string }): ReactNode {
  const excuse = useChange("rounds.excuse");
  return (
    <RulingButton
      verb="Excuse"
      target={agentId}
      consequence="The round goes on without it, and the open questions from and to it are waived."
      isPending={excuse.isPending}
      onRule={(reason, onSuccess) => excuse.mutate({ id, agentId, reason }, { onSuccess })}
    />
  );
}

export function WaiveButton({ id, messageId }: { id: number; messageId: string }): ReactNode {
  const waive = useChange("rounds.waive");
  return (
    <RulingButton
      verb="Waive"
      target={messageId}
      consequence="The gate stops waiting for its answer or its receipt."
      isPending={waive.isPending}
      onRule={(reason, onSuccess) => waive.mutate({ id, messageId, reason }, { onSuccess })}
    />
  );
}

interface RulingButtonProps {
  verb: string;
  target: string;
  consequence: string;
  look?: ButtonProps;
  isPending: boolean;
  /** The reason stays in its field until `close` is called. */
  onRule: (reason: string, close: () => void) => void;
}

function RulingButton({ verb, target, consequence, look, isPending, onRule }: RulingButtonProps): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  const [reason, setReason] = useState("");

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    onRule(reason, close);
  }

  return (
    <>
      <ChangeButton size="compact-xs" variant="default" aria-label={`${verb} ${target}`} {...look} onClick={open}>
        {verb}
      </ChangeButton>
      <Modal opened={isOpen} onClose={close} title={<b>{`${verb} ${target}?`}</b>}>
        <form onSubmit={submit}>
          <Stack>
            <Text size="sm">{consequence}</Text>
            <TextInput
              label="Reason"
              description="The final delivery discloses it."
              required
              data-autofocus
              value={reason}
              onChange={(event) => setReason(event.target.value)}
            />
            <ChangeButton type="submit" ml="auto" color={look?.color} disabled={!reason.trim()} loading={isPending}>
              {verb}
            </ChangeButton>
          </Stack>
        </form>
      </Modal>
    </>
  );
}
