import { Drawer, Group, Stack } from "@mantine/core";
import { type CardStatus, type MoveName, moveByHand } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { useChange, useMethod } from "../../gateway/index.ts";
import { ChangeButton, Lamp, Loaded } from "../../ui/index.ts";
import { Holdups } from "./card.tsx";
import classes from "./drawer.module.css";
import { EditCard } from "./edit-card.tsx";
import { Links } from "./links.tsx";
import { type Move, QUESTIONS } from "./mover.tsx";
import { Attempt, HandOff, History } from "./records.tsx";
import { COLUMNS, STATUSES } from "./statuses.ts";
import type { CardDetail } from "./use-cards.ts";
import { useReturnFocus } from "./use-return-focus.ts";

const VERBS: Partial<Record<MoveName, string>> = {
  specify: "Accept as it is",
  promote: "Make ready",
  reclaim: "Reclaim",
};

interface Handlers {
  onOpen: (id: number) => void;
  onMove: Move;
}

interface CardDrawerProps extends Handlers {
  id: number;
  /** While a dialog lies over it, Escape is the dialog's. */
  isCovered: boolean;
  onClose: () => void;
}

export function CardDrawer({ id, isCovered, onClose, ...handlers }: CardDrawerProps): ReactNode {
  useReturnFocus();
  // Any card's change may be that of a parent or a child.
  const query = useMethod("board.get", { id }, { refreshOn: ["card.changed"] });
  return (
    <Drawer
      opened
      onClose={onClose}
      closeOnEscape={!isCovered}
      position="right"
      size={620}
      title={`Card ${id}`}
      closeButtonProps={{ "aria-label": "Close" }}
    >
      <Loaded query={query}>{(card) => <Details key={card.id} card={card} {...handlers} />}</Loaded>
    </Drawer>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={classes.section} aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Details({ card, onOpen, onMove }: Handlers & { card: CardDetail }): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  const { title, tone } = STATUSES[card.status];
  const facts = [
    card.assignee ?? "unassigned",
    `priority ${card.priority}`,
    `board ${card.board}`,
    card.tenant && `tenant ${card.tenant}`,
    `${card.workspace.kind} ${card.workspace.path ?? "workspace"}`,
  ];
  return (
    <Stack gap="md">
      {isEditing ? (
        <EditCard card={card} onClose={() => setIsEditing(false)} />
      ) : (
        <>
          <header className={classes.head}>
            <h2>{card.title}</h2>
            <div className={classes.line}>
              <Lamp tone={tone} />
              <b>{title}</b>
              {facts.filter(Boolean).join(" · ")}
            </div>
            <Holdups card={card} />
          </header>
          {card.status !== "archived" && <Actions card={card} onMove={onMove} onEdit={() => setIsEditing(true)} />}
          {card.body && <p className={classes.text}>{card.body}</p>}
        </>
      )}
      {(card.summary || card.metadata || card.artifacts.length > 0) && (
        <Section title="Hand-off">
          <HandOff card={card} />
        </Section>
      )}
      <Section title="Parents">
        <Links card={card} kind="parent" onOpen={onOpen} />
      </Section>
      <Section title="Children">
        <Links card={card} kind="child" onOpen={onOpen} />
      </Section>
      {card.attempts.length > 0 && (
        <Section title="Attempts">
          <ol>
            {card.attempts.map((attempt) => (
              <Attempt key={attempt.id} attempt={attempt} />
            ))}
          </ol>
        </Section>
      )}
      <Section title="History">
        <History card={card} />
      </Section>
    </Stack>
  );
}

function Actions({ card, onMove, onEdit }: { card: CardDetail; onMove: Move; onEdit: () => void }): ReactNode {
  const triage = useChange("board.triage", { done: "An agent is working on it." });
  // A move that can end in either of two columns gets one button.
  const moves = new Map<MoveName, CardStatus>();
  for (const status of COLUMNS) {
    const name = moveByHand(card.status, status);
    if (name) moves.set(name, status);
  }
  return (
    <Group gap={6}>
      {card.status === "triage" &&
        (["specify", "decompose"] as const).map((how) => (
          <ChangeButton
            key={how}
            size="xs"
            tt="capitalize"
            disabled={triage.isPending}
            onClick={() => triage.mutate({ id: card.id, how })}
          >
            {how}
          </ChangeButton>
        ))}
      {[...moves].map(([name, status]) => (
        <ChangeButton
          key={name}
          size="xs"
          variant={name === "unblock" ? "filled" : "default"}
          onClick={() => onMove(card, { status })}
        >
          {QUESTIONS[name]?.verb ?? VERBS[name]}
        </ChangeButton>
      ))}
      <ChangeButton size="xs" variant="default" onClick={onEdit}>
        Edit
      </ChangeButton>
    </Group>
  );
}
