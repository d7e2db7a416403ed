import { Anchor, Group, Stack, Text, Textarea } from "@mantine/core";
import type { RunDetail } from "@switchyard/protocol";
import { CircleStop, Hand, type LucideIcon, Pause, Play, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { useCanChange, useChange } from "../../gateway/index.ts";
import { ChangeButton } from "../../ui/index.ts";

/** The other kinds are commands, or the gateway's own work. */
export function isDirectable({ kind }: RunDetail): boolean {
  return kind !== "command" && kind !== "context" && kind !== "recall";
}

interface ActionProps {
  method: "runs.pause" | "runs.resume" | "runs.takeover" | "runs.retry" | "runs.cancel";
  id: string;
  icon: LucideIcon;
  children: string;
}

function Action({ method, id, icon: Icon, children }: ActionProps): ReactNode {
  const navigate = useNavigate();
  const { search } = useLocation();
  const change = useChange(method, {
    onSuccess(result) {
      if (method === "runs.retry" && "id" in result) void navigate(`/runs/${result.id}${search}`);
    },
  });
  const look = method === "runs.cancel" ? { color: "red", variant: "light" } : { variant: "default" };
  return (
    <ChangeButton
      size="xs"
      {...look}
      leftSection={<Icon size={14} />}
      loading={change.isPending}
      onClick={() => change.mutate({ id })}
    >
      {children}
    </ChangeButton>
  );
}

interface RunActionsProps {
  run: RunDetail;
  below: RunDetail[];
  /** Undefined until it is known. */
  retriedAs: string | null | undefined;
}

export function RunActions({ run, below, retriedAs }: RunActionsProps): ReactNode {
  const { search } = useLocation();
  const { id, status, isTakenOver } = run;
  const live = [run, ...below].filter(({ endedAt }) => endedAt === null);
  const pausable = live.filter(({ kind }) => kind !== "command");
  const mayRetry = (status === "failed" || status === "cancelled") && isDirectable(run) && retriedAs === null;
  if (live.length === 0 && !mayRetry && !retriedAs) return null;
  return (
    <Group gap="xs" mb="md">
      {pausable.some(({ isPaused }) => !isPaused) && (
        <Action method="runs.pause" id={id} icon={Pause}>
          Pause
        </Action>
      )}
      {(isTakenOver || pausable.some((other) => other.isPaused && !other.isTakenOver)) && (
        <Action method="runs.resume" id={id} icon={Play}>
          {isTakenOver ? "Hand back" : "Resume"}
        </Action>
      )}
      {run.endedAt === null && isDirectable(run) && !isTakenOver && (
        <Action method="runs.takeover" id={id} icon={Hand}>
          Take over
        </Action>
      )}
      {mayRetry && (
        <Action method="runs.retry" id={id} icon={RotateCcw}>
          Retry
        </Action>
      )}
      {retriedAs && (
        <Anchor component={Link} to={`/runs/${retriedAs}${search}`} size="sm">
          See its retry
        </Anchor>
      )}
      {live.length > 0 && (
        <Action method="runs.cancel" id={id} icon={CircleStop}>
          Cancel this and all under it
        </Action>
      )}
    </Group>
  );
}

/** The text stays in the box until the gateway has taken it. */
export function SteerBox({ run: { id, isTakenOver } }: { run: RunDetail }): ReactNode {
  const [text, setText] = useState("");
  const steer = useChange("runs.steer", { onSuccess: () => setText("") });
  const finish = useChange("runs.finish");
  const isEmpty = text.trim() === "";
  return (
    <Stack gap="xs" mt="md">
      <Textarea
        aria-label="Message to this run"
        placeholder={
          isTakenOver ? "Ask it something, or write its result yourself" : "Tell it something before its next step"
        }
        rows={2}
        resize="vertical"
        disabled={!useCanChange()}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <Group gap="xs" justify="flex-end">
        <Text size="xs" c="dimmed" mr="auto" role="status">
          {steer.isSuccess && isEmpty && "Your message was sent."}
        </Text>
        {isTakenOver && (
          <ChangeButton
            size="xs"
            variant="default"
            disabled={isEmpty}
            loading={finish.isPending}
            onClick={() => finish.mutate({ id, text })}
          >
            Finish with this result
          </ChangeButton>
        )}
        <ChangeButton size="xs" disabled={isEmpty} loading={steer.isPending} onClick={() => steer.mutate({ id, text })}>
          Steer
        </ChangeButton>
      </Group>
    </Stack>
  );
}
