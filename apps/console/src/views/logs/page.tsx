import { Button } from "@mantine/core";
import type { LogLevel, LogLine } from "@switchyard/protocol";
import { Pause, Play, ScrollText, SearchX } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { usePaged } from "../../gateway/index.ts";
import { ChoiceFilter, SearchFilter, useSearch } from "../../ui/filters.tsx";
import { EmptyState, formatTime, Loaded, LoadMore, PageHeader, Panel, useParam } from "../../ui/index.ts";
import classes from "./logs.module.css";

const LEVELS: { value: LogLevel; label: string }[] = [
  { value: "info", label: "Info and up" },
  { value: "warn", label: "Warnings and up" },
  { value: "error", label: "Errors" },
];

export default function LogsPage(): ReactNode {
  const search = useSearch();
  const [chosenLevel] = useParam("level");
  const level = LEVELS.find(({ value }) => value === chosenLevel)?.value;
  const [isPaused, setPaused] = useState(false);
  const lines = usePaged(
    "logs.list",
    { level, search },
    { by: "before", pageSize: 200, refreshOn: isPaused ? [] : ["log.line"], keepPrevious: true },
  );

  function togglePause(): void {
    if (isPaused) lines.refetch();
    setPaused(!isPaused);
  }

  const Icon = isPaused ? Play : Pause;
  const empty =
    (search ?? level) ? (
      <EmptyState icon={SearchX} title="No line matches">
        One that does will appear as soon as it is written.
      </EmptyState>
    ) : (
      <EmptyState icon={ScrollText} title="Nothing has been logged yet" />
    );
  return (
    <>
      <PageHeader title="Logs" description="The last 2,000 lines of this start, newest first.">
        <SearchFilter label="Search the log" />
        <ChoiceFilter param="level" label="Level" all="All levels" choices={LEVELS} />
        <Button
          variant={isPaused ? "filled" : "default"}
          w={112}
          leftSection={<Icon size={14} />}
          onClick={togglePause}
        >
          {isPaused ? "Resume" : "Pause"}
        </Button>
      </PageHeader>
      <Panel flush>
        <Loaded query={lines} empty={empty}>
          {(items) => (
            <ol className={classes.lines} aria-label="Log lines">
              {items.map((line) => (
                <Line key={line.id} line={line} />
              ))}
            </ol>
          )}
        </Loaded>
        <LoadMore list={lines} label="Show earlier lines" />
      </Panel>
    </>
  );
}

const Line = memo(function Line({ line: { at, node, level, message, fields } }: { line: LogLine }): ReactNode {
  const date = new Date(at);
  const details = Object.entries(fields).map(([name, value]) => {
    return `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`;
  });
  const source = node && <span className={classes.fields}>[{node}] </span>;
  return (
    <li className={classes.line} data-level={level}>
      <time dateTime={date.toISOString()} title={date.toLocaleString()}>
        {formatTime(at)}
      </time>
      <span className={classes.level}>{level}</span>
      {details.length === 0 ? (
        <div className={classes.text}>
          {source}
          {message}
        </div>
      ) : (
        <details className={classes.text}>
          <summary>
            {source}
            {message} <span className={classes.fields}>{details.join(" ")}</span>
          </summary>
          <pre>{JSON.stringify(fields, null, 2)}</pre>
        </details>
      )}
    </li>
  );
});
