import { Group, Stack, Text } from "@mantine/core";
import type { LetterState, RoundDetail, RoundEntry } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { useMethod } from "../../gateway/index.ts";
import { formatTime, Loaded } from "../../ui/index.ts";
import { WaiveButton } from "./controls.tsx";
import { ReceiptDots } from "./diagram.tsx";
import { following } from "./queries.ts";
import { ATTEMPT_WORDS, receiptsOf } from "./receipts.ts";
import classes from "./rounds.module.css";
import { wordingOf } from "./wording.ts";

/** Read by itself, so that it stays when a busy round pushes it off the page. */
export function EntryDetail({ round, seq }: { round: RoundDetail; seq: number }): ReactNode {
  const { id } = round;
  const options = { ...following(id, "round.receipted"), keepPrevious: true };
  const query = useMethod("rounds.messages", { id, after: seq - 1, limit: 1 }, options);
  return (
    <section aria-label="Selected entry">
      <Loaded query={query} empty="This round has no such entry. Select a row above.">
        {([entry]) => entry && <Entry key={entry.seq} round={round} entry={entry} />}
      </Loaded>
    </section>
  );
}

function Entry({ round, entry: { event, letters } }: { round: RoundDetail; entry: RoundEntry }): ReactNode {
  const { title, text } = wordingOf(event);
  const attached = event.kind === "message" ? (event.message.attached ?? []) : [];
  const lost = letters.find(({ outcome }) => outcome === "escalated");
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Text size="sm" fw={600}>
          {title}
        </Text>
        {lost && !round.ending && <WaiveButton id={round.id} messageId={lost.messageId} />}
      </Group>
      <Text size="sm" className={classes.asWritten}>
        {text}
      </Text>
      <Stack gap={2} fz="xs" c="dimmed" mah="9rem" className={classes.scrolls}>
        {attached.length > 0 && <div>It carries the views {attached.join(", ")}.</div>}
        {letters.map((letter) => (
          <Letter key={letter.recipient} letter={letter} />
        ))}
      </Stack>
    </Stack>
  );
}

function Letter({ letter }: { letter: LetterState }): ReactNode {
  const receipts = receiptsOf(letter);
  const attempts = letter.attempts.map(
    ({ state, sentAt }, index) => `attempt ${index + 1} at ${formatTime(sentAt)}: ${ATTEMPT_WORDS[state]}`,
  );
  return (
    <div>
      <ReceiptDots {...receipts} /> <b>{letter.recipient}</b>: {[receipts.words, ...attempts].join(" · ")}
    </div>
  );
}
