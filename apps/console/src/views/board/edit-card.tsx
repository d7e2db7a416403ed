import { Button, Group, Stack } from "@mantine/core";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useChange } from "../../gateway/index.ts";
import { BasicFields, type Basics, basicsOf } from "./fields.tsx";
import type { CardDetail } from "./use-cards.ts";

/** Sends only the fields that were changed here, so that it undoes nobody else's edit. */
export function EditCard({ card, onClose }: { card: CardDetail; onClose: () => void }): ReactNode {
  const edit = useChange("board.edit", { onSuccess: onClose });
  const form = useRef<HTMLFormElement>(null);
  const atFirst = useRef<Basics>(null);
  useEffect(() => {
    if (form.current) atFirst.current = basicsOf(new FormData(form.current));
  }, []);
  const [opened] = useState(card);

  function save(basics: Basics): void {
    const changes = Object.entries(basics).filter(([name, value]) => value !== atFirst.current?.[name as keyof Basics]);
    if (changes.length === 0) onClose();
    else edit.mutate({ id: card.id, ...Object.fromEntries(changes) });
  }
  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        save(basicsOf(new FormData(event.currentTarget)));
      }}
    >
      <Stack gap="sm">
        <BasicFields card={opened} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={edit.isPending}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
