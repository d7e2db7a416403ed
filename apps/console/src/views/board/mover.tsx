// Carries out a move, from a drop or from a button, after asking for the words that it takes.
import { Button, Group, Modal, Text, Textarea } from "@mantine/core";
import { type CardSummary, type MoveName, moveByHand } from "@switchyard/protocol";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { showError, useConnection } from "../../gateway/index.ts";
import classes from "./drawer.module.css";
import { stepsOf, type Target } from "./moves.ts";

export type Move = (card: CardSummary, target: Target) => void;

interface Question {
  verb: string;
  hint: string;
  field?: string;
}

interface Request {
  card: CardSummary;
  target: Target;
  text?: string;
}

export const QUESTIONS: Partial<Record<MoveName, Question>> = {
  complete: { verb: "Complete", field: "Summary", hint: "The cards that wait for this one are given the summary." },
  block: { verb: "Block", field: "Reason", hint: "It stays blocked until someone unblocks it." },
  unblock: { verb: "Unblock", field: "Answer", hint: "The next worker reads the answer as a comment." },
  archive: { verb: "Archive", hint: "This is final. Unless the card is done, its children go on waiting for it." },
};

export function useMover(): { move: Move; dialog: ReactNode } {
  const connection = useConnection();
  const queries = useQueryClient();
  const [asking, setAsking] = useState<Request & { question: Question }>();
  const [text, setText] = useState("");
  const change = useMutation({
    async mutationFn({ card, target, text: words }: Request) {
      for (const step of stepsOf(card, target)) {
        if (step === "assign") await connection.call("board.edit", { id: card.id, assignee: target.assignee });
        else await connection.call("board.move", { id: card.id, to: target.status, text: words });
      }
    },
    onSuccess: () => setAsking(undefined),
    onError: showError,
    onSettled: () => void queries.invalidateQueries(),
  });

  function move(card: CardSummary, target: Target): void {
    const name = moveByHand(card.status, target.status);
    const question = name && QUESTIONS[name];
    setText("");
    if (question) setAsking({ card, target, question });
    else change.mutate({ card, target });
  }

  const close = (): void => setAsking(undefined);
  const dialog = asking && (
    <Modal opened onClose={close} zIndex={250} title={<b>{`${asking.question.verb} card ${asking.card.id}`}</b>}>
      <Text size="sm" fw={600} className={classes.text}>
        {asking.card.title}
      </Text>
      {asking.card.status === "blocked" && <p className={classes.quote}>{asking.card.reason}</p>}
      {asking.question.field && (
        <Textarea
          label={asking.question.field}
          mt="sm"
          rows={4}
          data-autofocus
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
      )}
      <Text size="xs" c="dimmed" mt="xs">
        {asking.question.hint} {asking.card.status === "running" && "Its worker is stopped."}
      </Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={close}>
          Cancel
        </Button>
        <Button loading={change.isPending} onClick={() => change.mutate({ ...asking, text })}>
          {asking.question.verb}
        </Button>
      </Group>
    </Modal>
  );
  return { move, dialog };
}
