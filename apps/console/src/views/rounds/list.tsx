import { Anchor, Text } from "@mantine/core";
import { plural, type RoundSummary } from "@switchyard/protocol";
import { Speech } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { usePaged } from "../../gateway/index.ts";
import { ChoiceFilter } from "../../ui/filters.tsx";
import { EmptyState, Loaded, LoadMore, PageHeader, Panel, RelativeTime, useParam } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { Standing } from "./standing.tsx";
import { StartButton } from "./start-form.tsx";

export function RoundList(): ReactNode {
  const isOpen = useParam("show")[0] === "open" || undefined;
  const rounds = usePaged("rounds.list", { isOpen }, { by: "before", pageSize: 25, refreshOn: ["round.changed"] });
  const empty = (
    <EmptyState icon={Speech} title={isOpen ? "No round is open" : "There is no round yet"}>
      Start one with a topic, a lead and at least one other agent. Its messages are drawn here as they are sent.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Rounds" description="Agents deliberate on one topic, and give one answer.">
        <ChoiceFilter param="show" label="Show" all="All rounds" choices={[{ value: "open", label: "Open rounds" }]} />
        <StartButton />
      </PageHeader>
      <Panel flush>
        <Loaded query={rounds} empty={empty}>
          {(items) => (
            <Rows>
              {items.map((round) => (
                <RoundRow key={round.id} round={round} />
              ))}
            </Rows>
          )}
        </Loaded>
        <LoadMore list={rounds} />
      </Panel>
    </>
  );
}

function RoundRow({ round }: { round: RoundSummary }): ReactNode {
  const { id, topic, forecast, lead, members, messageCount, createdAt } = round;
  return (
    <Row aside={<Standing round={round} />}>
      <Anchor component={Link} to={`/rounds/${id}`} size="sm" fw={600} lineClamp={2}>
        {id}. {topic}
      </Anchor>
      <Text size="xs" c="dimmed">
        {forecast ? "Forecast led" : "Led"} by {lead} · {plural(members.length, "member")} ·{" "}
        {plural(messageCount, "message")} · <RelativeTime at={createdAt} />
      </Text>
    </Row>
  );
}
