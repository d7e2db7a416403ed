// Reads a command as people type it on a phone, which curls quotes, joins dashes and capitalises.
import { MAX_CARD_TEXT_CHARS, RequestError } from "@switchyard/protocol";

const QUOTED = /^(?:["“”„«]([^"“”„«»]*)["“”»]|['‘](.*)['’])$/s;
const WORD = /["“”„«][^"“”„«»]*["“”»](?!\S)|['‘].*?['’](?!\S)|\S+/g;
const OPTION = /^(?:--|[—–])([a-z]+)(?:=(.*))?$/is;

export function misuse(message: string): RequestError {
  return new RequestError("bad_request", message);
}

export function unquoted(text: string): string {
  const [, double, single] = QUOTED.exec(text) ?? [];
  return double ?? single ?? text;
}

/** A quoted phrase is one word, and keeps its quotes. */
export function wordsOf(line: string): string[] {
  return line.match(WORD) ?? [];
}

export function optionIn(word: string): { name: string; value: string | undefined } | undefined {
  const [, name, value] = OPTION.exec(word) ?? [];
  return name === undefined ? undefined : { name: name.toLowerCase(), value };
}

export function cardNumber(word: string): number | undefined {
  const [, digits] = /^#?([1-9]\d{0,14})[.,:]?$/.exec(word) ?? [];
  return digits === undefined ? undefined : Number(digits);
}

export function freeText(text: string): string {
  if (text.length <= MAX_CARD_TEXT_CHARS) return unquoted(text).trim();
  throw misuse(`That is over the limit of ${MAX_CARD_TEXT_CHARS} characters. Shorten it.`);
}
