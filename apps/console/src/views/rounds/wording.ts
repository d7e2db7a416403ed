import type { RoundEvent } from "@switchyard/protocol";

export interface Wording {
  title: string;
  text: string;
}

const NOTICES = { reminder: "Reminder to", silent: "Silence reported to", undelivered: "Lost letter reported to" };
const ENDINGS = { delivered: "Delivered", aborted: "Aborted", cut_short: "Closed early" };

export function wordingOf(event: RoundEvent): Wording {
  switch (event.kind) {
    case "opened":
      return { title: "Opened", text: event.terms.topic };
    case "message": {
      const { id, type, from, to, replyTo, text } = event.message;
      return { title: `${id} ${type} from ${from} to ${to}${replyTo ? `, re ${replyTo}` : ""}`, text };
    }
    case "refused":
      return { title: `Refused: ${event.type} from ${event.from}`, text: event.reason };
    case "excused":
      return { title: `${event.name} excused by ${event.by}`, text: event.reason };
    case "waived":
      return { title: `Question ${event.question.id} waived by ${event.by}`, text: event.reason };
    case "written_off":
      return { title: `Receipt of ${event.messageId} by ${event.recipient} waived by ${event.by}`, text: event.reason };
    case "noticed":
      return { title: `${NOTICES[event.notice]} ${event.to}`, text: event.text };
    case "closed":
      return { title: `${ENDINGS[event.ending.outcome]} by ${event.ending.by}`, text: event.ending.reason ?? "" };
  }
}

/** A weight that is small but not nothing never reads as 0%. */
export function formatWeight(weight: number): string {
  return weight > 0 && weight < 0.01 ? "<1%" : `${Math.round(weight * 100)}%`;
}
