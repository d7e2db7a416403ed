// What a message holds besides text: a file to fetch, something to put into words, or neither.
import type { Attachment } from "@switchyard/protocol";
import { type Fields, fieldsOf, integerOf, listOf, nameOf, textOf } from "./fields.ts";

/** By field, with the name and type of a file that states none. An animation also has `document`. */
const FILES = {
  photo: { name: "photo.jpg", mediaType: "image/jpeg" },
  voice: { name: "voice.ogg", mediaType: "audio/ogg" },
  audio: { name: "audio.mp3", mediaType: "audio/mpeg" },
  video: { name: "video.mp4", mediaType: "video/mp4" },
  video_note: { name: "video-note.mp4", mediaType: "video/mp4" },
  animation: { name: "animation.mp4", mediaType: "video/mp4" },
  document: { name: "document", mediaType: "application/octet-stream" },
};

/** By field. A venue also has `location`, so the order matters. */
const DESCRIPTIONS: Record<string, (thing: Fields) => string[]> = {
  venue: (venue) => [textOf(venue.title), textOf(venue.address), ...coordinates(fieldsOf(venue.location))],
  location: coordinates,
  contact: (contact) => [nameOf(contact), textOf(contact.phone_number)],
  poll: (poll) => [textOf(poll.question), listOf(poll.options).map(optionText).join(" / ")],
  sticker: (sticker) => [textOf(sticker.emoji)],
  dice: (dice) => [textOf(dice.emoji), String(integerOf(dice.value) ?? "")],
};

const UNREADABLE = [...Object.keys(FILES), "story", "paid_media", "checklist", "game", "invoice", "giveaway"];

export function attachmentIn(message: Fields): Attachment | undefined {
  const [field, defaults] = Object.entries(FILES).find(([name]) => name in message) ?? [];
  if (!field || !defaults) return undefined;
  // A photo comes in several sizes, the largest last.
  const file = fieldsOf(field === "photo" ? listOf(message.photo).at(-1) : message[field]);
  const ref = textOf(file.file_id);
  if (ref === "") return undefined;

  const mediaType = textOf(file.mime_type) || defaults.mediaType;
  const fileKind = /^image\/(jpeg|png|gif|webp)$/.test(mediaType) ? "image" : "file";
  return {
    kind: field === "voice" ? "voice" : fileKind,
    name: textOf(file.file_name) || defaults.name,
    mediaType,
    size: integerOf(file.file_size),
    ref,
  };
}

/** Such as `[location: 59.91, 10.75]`. Empty if the message holds no such thing. */
export function descriptionOf(message: Fields): string {
  const [field, describe] = Object.entries(DESCRIPTIONS).find(([name]) => name in message) ?? [];
  if (!field || !describe) return "";
  const details = describe(fieldsOf(message[field])).filter((detail) => detail !== "");
  return details.length === 0 ? `[${field}]` : `[${field}: ${details.join(", ")}]`;
}

/** The name of what the message holds, for when it is not fetched. */
export function mediaNameOf(message: Fields): string | undefined {
  return UNREADABLE.find((field) => field in message)?.replace("_", " ");
}

function coordinates({ latitude, longitude }: Fields): string[] {
  return [latitude, longitude].filter((degrees) => typeof degrees === "number").map(String);
}

function optionText(option: Fields): string {
  return textOf(option.text);
}
