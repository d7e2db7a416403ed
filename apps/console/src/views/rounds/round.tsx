import { Anchor, Grid, SimpleGrid, Stack, Text } from "@mantine/core";
import { plural, type RoundDetail, type RoundPhase } from "@switchyard/protocol";
import { lazy, type ReactNode, Suspense } from "react";
import { Link } from "react-router";
import { useMethod } from "../../gateway/index.ts";
import { formatDuration, Loaded, Loading, PageHeader, Panel, RelativeTime } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { AbortButton, Say } from "./controls.tsx";
import { isCrowded } from "./diagram.tsx";
import { Log } from "./log.tsx";
import { Gate, OpenQuestions, Participants } from "./open-matters.tsx";
import { following } from "./queries.ts";
import classes from "./rounds.module.css";
import { Standing } from "./standing.tsx";
import { StartButton } from "./start-form.tsx";

// Only a forecast needs the library of charts.
const Hypotheses = lazy(() => import("./hypotheses.tsx"));

const PHASES: RoundPhase[] = ["starting", "executing", "summarising", "closing", "closed"];

export function RoundPage({ id }: { id: number }): ReactNode {
  const options = { ...following(id, "round.receipted", "run.started", "run.ended"), everyMs: 15_000 };
  const query = useMethod("rounds.get", { id }, options);
  return (
    <Loaded query={query}>
      {(round) => (
        <>
          <PageHeader title={`Round ${id}`} description={<Facts round={round} />}>
            <Standing round={round} />
            {!round.ending && <AbortButton id={id} />}
            {round.ending && round.forecast && <StartButton carried={round} />}
          </PageHeader>
          <Panels round={round} />
        </>
      )}
    </Loaded>
  );
}

function Facts({ round }: { round: RoundDetail }): ReactNode {
  const { senderName, createdAt, closedAt, secondsLeft, messageCount, carriedFrom } = round;
  const time =
    closedAt === null ? `${formatDuration(secondsLeft * 1000)} left` : `took ${formatDuration(closedAt - createdAt)}`;
  return (
    <>
      Started by {senderName} <RelativeTime at={createdAt} /> · {plural(messageCount, "message")} · {time}
      {carriedFrom && " · "}
      {carriedFrom && (
        <Anchor component={Link} to={`/rounds/${carriedFrom}`} inherit underline="always">
          carried forward from round {carriedFrom}
        </Anchor>
      )}
    </>
  );
}

function Panels({ round }: { round: RoundDetail }): ReactNode {
  const isWide = isCrowded(round);
  return (
    <Grid>
      <Grid.Col span={{ base: 12, lg: isWide ? 12 : 8 }} miw={0}>
        <Stack>
          <Topic round={round} />
          {round.result !== null && (
            <Panel title="Result">
              <div className={classes.scrolls}>
                <Markdown>{round.result}</Markdown>
              </div>
            </Panel>
          )}
          <Log round={round} />
          {!round.ending && <Say round={round} />}
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: isWide ? 12 : 4 }} miw={0}>
        <SimpleGrid cols={{ base: 1, lg: isWide ? 3 : 1 }} style={{ alignItems: "start" }}>
          <Gate round={round} />
          <OpenQuestions round={round} />
          <Participants round={round} />
        </SimpleGrid>
      </Grid.Col>
      {round.forecast && (
        <Grid.Col span={12} miw={0}>
          <Suspense fallback={<Loading />}>
            <Hypotheses id={round.id} />
          </Suspense>
        </Grid.Col>
      )}
    </Grid>
  );
}

function Topic({ round: { topic, phase } }: { round: RoundDetail }): ReactNode {
  return (
    <Panel>
      <Text fw={600} mb="sm" className={classes.asWritten}>
        {topic}
      </Text>
      <ol className={classes.phases} aria-label="Phase">
        {PHASES.map((each) => (
          <li key={each} aria-current={each === phase ? "step" : undefined}>
            {each}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
