import { Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./ui.module.css";

interface PageHeaderProps {
  title: string;
  description?: ReactNode;
  /** Actions and filters. */
  children?: ReactNode;
}

export function PageHeader({ title, description, children }: PageHeaderProps): ReactNode {
  return (
    <Group justify="space-between" align="flex-end" mb="lg" gap="sm">
      <div>
        <Title order={1}>{title}</Title>
        {description && (
          <Text size="sm" c="dimmed" mt={2}>
            {description}
          </Text>
        )}
      </div>
      {children && <Group gap="xs">{children}</Group>}
    </Group>
  );
}

interface PanelProps {
  title?: string;
  action?: ReactNode;
  /** No padding, for tables and rows. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, action, flush, className = "", children }: PanelProps): ReactNode {
  return (
    <section className={`${classes.panel} ${className}`} aria-label={title}>
      {title && (
        <header className={classes.panelHead}>
          <Title order={2} size="h3">
            {title}
          </Title>
          {action}
        </header>
      )}
      {flush ? children : <div className={classes.panelBody}>{children}</div>}
    </section>
  );
}

export function Stat({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }): ReactNode {
  return (
    <section className={`${classes.panel} ${classes.panelBody}`} aria-label={label}>
      <Text size="xs" c="dimmed" fw={600}>
        {label}
      </Text>
      <div className={classes.figure}>{value}</div>
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </section>
  );
}

/** A page as tall as the window, whose last child takes the room that is left and scrolls by itself. */
export function FullPage({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.fullPage}>{children}</div>;
}
