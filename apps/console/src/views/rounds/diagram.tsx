// One page of a round's log as a sequence diagram. The first lifeline stands for people.
import { clip, type RoundDetail, type RoundEntry, type RoundMessage } from "@switchyard/protocol";
import type { CSSProperties, ReactNode } from "react";
import { formatTime, type Tone } from "../../ui/index.ts";
import classes from "./diagram.module.css";
import { mishapsOf, type Receipts, receiptsOf } from "./receipts.ts";
import { wordingOf } from "./wording.ts";

const PEOPLE = 0;
const MAX_TYPE_CHARS = 24;

interface DiagramProps {
  round: RoundDetail;
  entries: RoundEntry[];
  /** Opens at the bottom, and stays there as entries arrive. */
  isFromEnd: boolean;
  selectedSeq: number;
  onSelect: (seq: number) => void;
}

interface Lanes {
  count: number;
  of: (name: string) => number;
}

/** So many that their names are written upright, and the diagram wants the page's whole width. */
export function isCrowded({ participants }: RoundDetail): boolean {
  return participants.length > 8;
}

const variables = (values: Record<`--${string}`, number>): CSSProperties => values;

export function Diagram({ round, entries, isFromEnd, selectedSeq, onSelect }: DiagramProps): ReactNode {
  const names = round.participants.map(({ name }) => name);
  const lanes: Lanes = { count: names.length + 1, of: (name) => names.indexOf(name) + 1 };
  return (
    <figure className={classes.scroller} aria-label="Sequence diagram" data-from-end={isFromEnd || undefined}>
      <div
        className={classes.sheet}
        style={variables({ "--lanes": lanes.count })}
        data-crowded={isCrowded(round) || undefined}
      >
        <div className={classes.heads}>
          <span className={classes.gutter} />
          <Head name="People" />
          {round.participants.map(({ name, role, excusedFor }) => (
            <Head key={name} name={name} note={excusedFor === undefined ? role : "excused"} />
          ))}
        </div>
        {entries.map((entry) => (
          <button
            key={entry.seq}
            type="button"
            className={classes.row}
            aria-label={nameOf(entry)}
            aria-pressed={entry.seq === selectedSeq}
            onClick={() => onSelect(entry.seq)}
          >
            <span className={classes.gutter}>
              <b>{entry.event.kind === "message" && entry.event.message.id}</b>
              <time>{formatTime(entry.at)}</time>
            </span>
            <span className={classes.track}>
              <Drawing entry={entry} lanes={lanes} />
            </span>
          </button>
        ))}
      </div>
    </figure>
  );
}

function Head({ name, note }: { name: string; note?: string }): ReactNode {
  return (
    <span className={classes.head} title={name} data-note={note}>
      <b>{name}</b>
      <small>{note}</small>
    </span>
  );
}

/** What the drawing says, for those who cannot see it. */
function nameOf({ event, letters }: RoundEntry): string {
  const receipts = new Set(letters.map((letter) => receiptsOf(letter).words));
  return [wordingOf(event).title, ...receipts, mishapsOf(letters)].filter(Boolean).join("; ");
}

function Drawing({ entry: { event, letters }, lanes }: { entry: RoundEntry; lanes: Lanes }): ReactNode {
  const note = (name: string, tone: Tone, text: string): ReactNode => {
    const lane = lanes.of(name);
    return (
      <span className={classes.note} data-tone={tone} {...anchoredAt(lane, lane >= lanes.count / 2)}>
        {text}
      </span>
    );
  };
  switch (event.kind) {
    case "message":
      return <Arrow message={event.message} letters={letters} lanes={lanes} />;
    case "refused":
      return note(event.from, "bad", `✕ ${clip(event.type, MAX_TYPE_CHARS)} refused`);
    case "noticed":
      return note(event.to, "warn", event.notice === "reminder" ? "reminded" : `report: ${event.notice}`);
    case "excused":
      return note(event.name, "idle", "excused");
    case "waived":
      return note(event.question.to, "idle", `${event.question.id} waived`);
    case "written_off":
      return note(event.recipient, "idle", `receipt of ${event.messageId} waived`);
    case "opened":
    case "closed":
      return <span className={classes.band}>{wordingOf(event).title}</span>;
  }
}

function anchoredAt(lane: number, isLeftward: boolean): { style: CSSProperties; "data-leftward"?: true } {
  return { style: variables({ "--at": lane }), "data-leftward": isLeftward || undefined };
}

function Arrow(props: { message: RoundMessage; letters: RoundEntry["letters"]; lanes: Lanes }): ReactNode {
  const { message, letters, lanes } = props;
  const from = message.type === "interjection" ? PEOPLE : lanes.of(message.from);
  // A lead that writes its own summary sends it to nobody.
  const unaddressed = message.type === "main_final_delivery" ? [PEOPLE] : [];
  const ends = [...unaddressed, ...message.recipients.map(lanes.of)];
  const first = Math.min(from, ...ends);
  const last = Math.max(from, ...ends);
  // The label grows toward the middle, so that no edge cuts it off.
  const isLeftward = first + last >= lanes.count;
  const mishaps = mishapsOf(letters);
  return (
    <>
      <span className={classes.label} {...anchoredAt(isLeftward ? last : first, isLeftward)}>
        {message.type}
        {message.replyTo && ` to ${message.replyTo}`}
        {mishaps && <mark>{mishaps}</mark>}
      </span>
      <span
        className={classes.line}
        data-type={message.type}
        style={variables({ "--at": first, "--span": last - first })}
      />
      <span className={classes.origin} style={variables({ "--at": from })} />
      {ends.map((lane) => (
        <span key={lane} className={classes.tip} {...anchoredAt(lane, lane < from)} />
      ))}
      {letters.map((letter) => (
        <span
          key={letter.recipient}
          className={classes.underTip}
          style={variables({ "--at": lanes.of(letter.recipient) })}
        >
          <ReceiptDots {...receiptsOf(letter)} />
        </span>
      ))}
    </>
  );
}

/** The left dot is `stored`, and the right one `confirmed`. */
export function ReceiptDots({ count, tone, words }: Receipts): ReactNode {
  return <span className={classes.dots} data-count={count} data-tone={tone} title={words} />;
}
