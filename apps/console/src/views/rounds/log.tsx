import { Button, Group, Text } from "@mantine/core";
import type { RoundDetail } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { Loaded, Panel, useParam } from "../../ui/index.ts";
import { Diagram, ReceiptDots } from "./diagram.tsx";
import { EntryDetail } from "./entry.tsx";
import { type Cursor, LATEST, type LogPage, pageOf, useLog } from "./queries.ts";
import type { Receipts } from "./receipts.ts";
import classes from "./rounds.module.css";

const LEGEND: Receipts[] = [
  { count: 0, tone: "busy", words: "sent" },
  { count: 1, tone: "busy", words: "stored" },
  { count: 2, tone: "good", words: "confirmed" },
  { count: 0, tone: "warn", words: "timed out" },
];

export function Log({ round }: { round: RoundDetail }): ReactNode {
  const [selected, select] = useParam("entry");
  const [cursor, setCursor] = useState<Cursor>(LATEST);
  const query = useLog(round.id, cursor);
  const page = pageOf(query.data ?? [], cursor);
  const selectedSeq = /^\d+$/.test(selected) ? Number(selected) : 0;
  return (
    <Panel title="Messages" flush action={(page.hasEarlier || page.hasLater) && <Pager page={page} go={setCursor} />}>
      <Loaded query={query}>
        {() => (
          <Diagram
            key={JSON.stringify(cursor)}
            round={round}
            entries={page.entries}
            isFromEnd={"before" in cursor}
            selectedSeq={selectedSeq}
            onSelect={(seq) => select(seq === selectedSeq ? null : String(seq))}
          />
        )}
      </Loaded>
      <div className={classes.foot}>{selectedSeq ? <EntryDetail round={round} seq={selectedSeq} /> : <Legend />}</div>
    </Panel>
  );
}

function Pager({ page, go }: { page: LogPage; go: (cursor: Cursor) => void }): ReactNode {
  const { entries, hasEarlier, hasLater } = page;
  const [first, last] = [entries[0], entries.at(-1)];
  const targets = {
    First: hasEarlier && { after: 0 },
    Earlier: hasEarlier && first && { before: first.seq },
    Later: hasLater && last && { after: last.seq },
    Latest: hasLater && LATEST,
  };
  return (
    <Button.Group>
      {Object.entries(targets).map(([label, target]) => (
        <Button key={label} size="compact-xs" variant="default" disabled={!target} onClick={() => target && go(target)}>
          {label}
        </Button>
      ))}
    </Button.Group>
  );
}

function Legend(): ReactNode {
  return (
    <Group gap="2px 16px" fz="xs" c="dimmed">
      <Text inherit mr="auto">
        Select a row to read it.
      </Text>
      {LEGEND.map((receipts) => (
        <span key={receipts.words}>
          <ReceiptDots {...receipts} /> {receipts.words}
        </span>
      ))}
    </Group>
  );
}
