import { Group, Text } from "@mantine/core";
import type { AuditEntry } from "@switchyard/protocol";
import { SearchX, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { usePaged } from "../../gateway/index.ts";
import { ChoiceFilter, SearchFilter, useSearch } from "../../ui/filters.tsx";
import { EmptyState, Lamp, Loaded, LoadMore, PageHeader, Panel, useParam } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { KINDS } from "./kinds.ts";

export default function AuditPage(): ReactNode {
  const search = useSearch();
  const action = useParam("action")[0] || undefined;
  const entries = usePaged(
    "audit.list",
    { action, search },
    { by: "before", refreshOn: ["audit.recorded"], keepPrevious: true },
  );
  const empty =
    (search ?? action) ? (
      <EmptyState icon={SearchX} title="No change matches">
        The search looks in who made a change and in its details.
      </EmptyState>
    ) : (
      <EmptyState icon={ShieldCheck} title="Nothing has been changed yet">
        Every change is recorded here, whether it comes from the console, the command line, a chat or the file.
      </EmptyState>
    );
  return (
    <>
      <PageHeader title="Audit" description="Who changed what, newest first.">
        <SearchFilter label="Search who and what" />
        <ChoiceFilter param="action" label="Kind of change" all="All changes" choices={KINDS} />
      </PageHeader>
      <Panel flush>
        <Loaded query={entries} empty={empty}>
          {(items) => (
            <Rows>
              {items.map((entry) => (
                <EntryRow key={entry.id} entry={entry} />
              ))}
            </Rows>
          )}
        </Loaded>
        <LoadMore list={entries} label="Show earlier changes" />
      </Panel>
    </>
  );
}

function EntryRow({ entry: { at, actor, action, detail, error } }: { entry: AuditEntry }): ReactNode {
  const date = new Date(at);
  return (
    <Row>
      <Group gap="2px 12px">
        <Lamp tone={error ? "bad" : "good"} label={error ? "Failed" : "Done"} />
        <Text size="sm" fw={600}>
          {action}
        </Text>
        <Text size="sm" c="dimmed" flex="1 1 auto">
          by {actor}
        </Text>
        <Text component="time" dateTime={date.toISOString()} size="xs" c="dimmed">
          {date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" })}
        </Text>
      </Group>
      {detail && (
        <Text size="xs" ff="monospace" c="dimmed" pl={{ sm: 20 }}>
          {detail}
        </Text>
      )}
      {error && (
        <Text size="xs" c="red" pl={{ sm: 20 }}>
          {error}
        </Text>
      )}
    </Row>
  );
}
