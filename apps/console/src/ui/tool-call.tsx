import type { TranscriptItem } from "@switchyard/protocol";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Lamp } from "./status.tsx";
import classes from "./transcript.module.css";

function indented(json: string): string {
  try {
    return JSON.stringify(JSON.parse(json), null, 2);
  } catch {
    // Long arguments arrive cut short.
    return json;
  }
}

function OutcomeLamp({ outcome }: { outcome?: TranscriptItem }): ReactNode {
  if (!outcome) return <Lamp tone="warn" label="No result yet" />;
  return outcome.result?.isError ? <Lamp tone="bad" label="Failed" /> : <Lamp tone="good" label="Done" />;
}

export function ToolCall({
  name,
  args,
  outcome,
}: {
  name: string;
  args?: string;
  outcome?: TranscriptItem;
}): ReactNode {
  return (
    <details
      className={classes.tool}
      onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: "nearest" })}
    >
      <summary>
        <ChevronRight size={14} />
        <strong>{name}</strong>
        <span className={classes.args}>{args?.slice(0, 200)}</span>
        <OutcomeLamp outcome={outcome} />
      </summary>
      {args && <pre>{indented(args)}</pre>}
      <pre>{outcome ? outcome.text || "The result is empty." : "No result yet."}</pre>
    </details>
  );
}
