import { Button, Text, Title } from "@mantine/core";
import { ArrowRight, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Lamp, Panel } from "../../ui/index.ts";
import { concernsOf, type Status } from "./concerns.ts";
import classes from "./overview.module.css";

export function Attention({ status }: { status: Status }): ReactNode {
  const concerns = concernsOf(status);
  return (
    <Panel title="Needs you" flush>
      {concerns.length === 0 && (
        <div className={classes.item}>
          <Lamp tone="good" />
          <div>
            <strong>All clear</strong>
            <p>Approvals, pairing requests, undelivered messages and faults will show here.</p>
          </div>
        </div>
      )}
      {concerns.map(({ tone, title, detail, to }) => (
        <Link key={title + detail} to={to} className={classes.item}>
          <Lamp tone={tone} />
          <div>
            <strong>{title}</strong>
            <p>{detail}</p>
          </div>
          <ChevronRight size={16} />
        </Link>
      ))}
      {status.notices
        .filter(({ severity }) => severity === "info")
        .map(({ subject, message }) => (
          <div key={subject + message} className={classes.item}>
            <Lamp tone="idle" />
            <div>
              <strong>{subject}</strong>
              <p>{message}</p>
            </div>
          </div>
        ))}
    </Panel>
  );
}

export function SetupCall({ status }: { status: Status }): ReactNode {
  const isScripted = status.agents.some(({ model }) => model === "demo/scripted");
  const hasChannel = status.channels.length > 0;
  if (!isScripted && hasChannel) return null;
  return (
    <section className={classes.setup}>
      <div>
        <Title order={2}>Finish setting up</Title>
        <Text size="sm" opacity={0.85}>
          {isScripted && "A scripted demo model is answering. "}
          {!hasChannel && "No chat app is connected. "}
          The guide connects what is missing, and tests it.
        </Text>
      </div>
      <Button component={Link} to="/setup" color="yellow.4" c="dark.9" rightSection={<ArrowRight size={16} />}>
        Open the guide
      </Button>
    </section>
  );
}
