import { Button, Text } from "@mantine/core";
import { plural } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import classes from "./workflows.module.css";

const CHARS_AT_FIRST_SIGHT = 20_000;

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className={classes.section}>
      <Text component="h3" size="xs" c="dimmed" fw={600}>
        {title}
      </Text>
      {children}
    </section>
  );
}

/** Any value as plain text, or nothing if there is none. */
export function Value({ title, value }: { title: string; value: unknown }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  if (value === undefined) return null;
  const text = asText(value);
  const isCut = !isWhole && text.length > CHARS_AT_FIRST_SIGHT;
  return (
    <Section title={title}>
      <pre className={classes.value} tabIndex={0}>
        {isCut ? text.slice(0, CHARS_AT_FIRST_SIGHT) : text}
      </pre>
      {isCut && (
        <Button size="compact-xs" variant="subtle" onClick={() => setIsWhole(true)}>
          Show all {plural(text.length, "character")}
        </Button>
      )}
    </Section>
  );
}
