import { Anchor, CloseButton, Group, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useCanChange, useChange } from "../../gateway/index.ts";
import { ChangeButton, Lamp } from "../../ui/index.ts";
import classes from "./drawer.module.css";
import { STATUSES } from "./statuses.ts";
import type { CardDetail } from "./use-cards.ts";

interface LinksProps {
  card: CardDetail;
  kind: "parent" | "child";
  onOpen: (id: number) => void;
}

export function Links({ card, kind, onOpen }: LinksProps): ReactNode {
  const [typed, setTyped] = useState("");
  const canChange = useCanChange();
  const link = useChange("board.link", { onSuccess: () => setTyped("") });
  const unlink = useChange("board.unlink");
  const linkTo = (id: number): { parentId: number; childId: number } =>
    kind === "parent" ? { parentId: id, childId: card.id } : { parentId: card.id, childId: id };
  return (
    <Group gap={6}>
      {(kind === "parent" ? card.parents : card.children).map((id) => {
        const { title, tone } = STATUSES[card.waitingOn.find((parent) => parent.id === id)?.status ?? "done"];
        return (
          <span key={id} className={classes.link}>
            {kind === "parent" && <Lamp tone={tone} label={title} />}
            <Anchor component="button" size="sm" onClick={() => onOpen(id)}>
              #{id}
            </Anchor>
            {canChange && (
              <CloseButton size="xs" aria-label={`Unlink card ${id}`} onClick={() => unlink.mutate(linkTo(id))} />
            )}
          </span>
        );
      })}
      <form
        className={classes.adder}
        onSubmit={(event) => {
          event.preventDefault();
          link.mutate(linkTo(Number(typed.replace("#", ""))));
        }}
      >
        <TextInput
          size="xs"
          w={84}
          aria-label={`Number of a ${kind}`}
          placeholder="Number"
          title="A card's number"
          pattern="\s*#?\d+\s*"
          required
          disabled={!canChange}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <ChangeButton type="submit" size="xs" variant="default" loading={link.isPending}>
          Link
        </ChangeButton>
      </form>
    </Group>
  );
}
