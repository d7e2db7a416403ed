import { Anchor, Grid, Group, Stack, Text, Textarea } from "@mantine/core";
import { MAX_TEAM_TEXT_CHARS } from "@switchyard/protocol";
import { UsersRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useChange, usePaged } from "../../gateway/index.ts";
import {
  ChangeButton,
  EmptyState,
  Loaded,
  LoadMore,
  PageHeader,
  Panel,
  RelativeTime,
  useParam,
} from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { Standing } from "./standing.tsx";
import { TeamPanels } from "./team.tsx";

export default function TeamsPage(): ReactNode {
  const [chosen, choose] = useParam("team");
  const teams = usePaged("teams.list", {}, { by: "before", pageSize: 25, refreshOn: ["team.changed"] });
  const empty = (
    <EmptyState icon={UsersRound} title="There is no team yet">
      Give one a goal here, or write /team start in a chat.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Teams" description="A lead and its teammates, with shared tasks and a mailbox." />
      <Grid>
        <Grid.Col span={{ base: 12, lg: 4 }}>
          <Stack>
            <NewTeam onStarted={(id) => choose(String(id))} />
            <Panel title="Latest teams" flush>
              <Loaded query={teams} empty={empty}>
                {(items) => (
                  <Rows>
                    {items.map(({ id, goal, status, createdAt }) => (
                      <Row key={id} aside={<Standing state={status} />}>
                        <Anchor component={Link} to={`/teams?team=${id}`} size="sm" fw={600} lineClamp={2}>
                          {id}. {goal}
                        </Anchor>
                        <Text size="xs" c="dimmed">
                          <RelativeTime at={createdAt} />
                        </Text>
                      </Row>
                    ))}
                  </Rows>
                )}
              </Loaded>
              <LoadMore list={teams} />
            </Panel>
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 8 }}>{chosen && <TeamPanels key={chosen} id={Number(chosen)} />}</Grid.Col>
      </Grid>
    </>
  );
}

function NewTeam({ onStarted }: { onStarted: (id: number) => void }): ReactNode {
  const [goal, setGoal] = useState("");
  const start = useChange("teams.start", {
    onSuccess({ id }) {
      setGoal("");
      onStarted(id);
    },
  });
  return (
    <Panel title="New team">
      <Textarea
        label="Goal"
        description="The lead chooses its teammates."
        autosize
        minRows={2}
        maxLength={MAX_TEAM_TEXT_CHARS}
        value={goal}
        onChange={(event) => setGoal(event.currentTarget.value)}
      />
      <Group justify="end" mt="sm">
        <ChangeButton
          size="xs"
          disabled={!goal.trim()}
          loading={start.isPending}
          onClick={() => start.mutate({ goal })}
        >
          Start
        </ChangeButton>
      </Group>
    </Panel>
  );
}
