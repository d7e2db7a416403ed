import { Group, Text } from "@mantine/core";
import { budgetUse, type Peek, type RunDetail, runState } from "@switchyard/protocol";
import { Fragment, type ReactNode } from "react";
import { Lamp, toneOfRun } from "../../ui/index.ts";
import classes from "./facts.module.css";

export function RunBadge({ run }: { run: RunDetail }): ReactNode {
  return (
    <Group gap={7} wrap="nowrap" flex="none">
      <Lamp tone={toneOfRun(run)} />
      <Text size="sm">{runState(run)}</Text>
    </Group>
  );
}

/** What the run waits for, its contract and its budgets. */
export function Terms({ peek: { waitingOn, contract, budgets } }: { peek: Peek }): ReactNode {
  const terms = { "Waits for": waitingOn.join(", "), ...contract, Budget: budgets.map(budgetUse).join("\n") };
  const stated = Object.entries(terms).filter(([, text]) => text !== "");
  if (stated.length === 0) return null;
  return (
    <dl className={classes.terms}>
      {stated.map(([name, text]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** In monospace, with the changed lines of a diff marked. */
export function Output({ text }: { text: string }): ReactNode {
  const isDiff = /^diff --git /m.test(text);
  return (
    <pre className={classes.output}>
      {isDiff
        ? text.split("\n").map((line, index) => (
            <span key={index} data-sign={/^(?!\+\+\+ |--- )[+-]/.exec(line)?.[0]}>
              {`${line}\n`}
            </span>
          ))
        : text}
    </pre>
  );
}
