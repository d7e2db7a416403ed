import { Group, TextInput } from "@mantine/core";
import type { Approval } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { useCanChange, useChange } from "../gateway/index.ts";
import { ChangeButton } from "./change-button.tsx";

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

function Field({ label, value, onChange }: FieldProps): ReactNode {
  return (
    <TextInput
      size="xs"
      flex="1 1 220px"
      aria-label={label}
      placeholder={label}
      disabled={!useCanChange()}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export function DecisionControls({ approval: { id, decisions } }: { approval: Approval }): ReactNode {
  const [reason, setReason] = useState("");
  const approve = useChange("approvals.approve");
  const deny = useChange("approvals.deny");
  // Nobody decides two stages.
  const hasApproved = decisions.some(({ by }) => by === "operator");
  return (
    <Group gap="xs">
      <Field label="Reason for denying (optional)" value={reason} onChange={setReason} />
      <Group gap="xs" ml="auto">
        <ChangeButton size="xs" variant="default" loading={deny.isPending} onClick={() => deny.mutate({ id, reason })}>
          Deny
        </ChangeButton>
        <ChangeButton
          size="xs"
          disabled={hasApproved}
          loading={approve.isPending}
          onClick={() => approve.mutate({ id })}
        >
          {hasApproved ? "You have approved" : "Approve"}
        </ChangeButton>
      </Group>
    </Group>
  );
}

export function AnswerControls({ approval: { id, choices } }: { approval: Approval }): ReactNode {
  const [text, setText] = useState("");
  const answer = useChange("approvals.answer");
  const decline = useChange("approvals.deny");
  return (
    <>
      {choices.length > 0 && (
        <Group gap="xs">
          {choices.map((choice, index) => (
            <ChangeButton
              key={index}
              size="xs"
              variant="light"
              title={choice}
              disabled={answer.isPending}
              onClick={() => answer.mutate({ id, text: choice })}
            >
              {choice}
            </ChangeButton>
          ))}
        </Group>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          answer.mutate({ id, text });
        }}
      >
        <Group gap="xs">
          <Field label="Your answer" value={text} onChange={setText} />
          <Group gap="xs" ml="auto">
            <ChangeButton
              size="xs"
              variant="default"
              loading={decline.isPending}
              onClick={() => decline.mutate({ id })}
            >
              Decline
            </ChangeButton>
            <ChangeButton size="xs" type="submit" disabled={text.trim() === ""} loading={answer.isPending}>
              Answer
            </ChangeButton>
          </Group>
        </Group>
      </form>
    </>
  );
}
