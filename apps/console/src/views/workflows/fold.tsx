import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import classes from "./workflows.module.css";

/** Its content is drawn only while it is open. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className={`${classes.framed} ${classes.fold}`} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <Stack gap="sm">{children}</Stack>}
    </details>
  );
}
