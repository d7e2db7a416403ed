// Reads a round's topic and roster as people type them.
import type { Wish } from "./begin.ts";

/** A phone turns `--` into a dash. */
const ROLE_WORD = /(?<=^|[\s,;])(--|[—–])?(lead|assistant|member)s?(?:\s*([:=])\s*|\s+)/giu;
const BETWEEN_NAMES = /(?:[\s,;&，、]|(?<!\S)and(?!\S))+/iu;
const FORECAST_FLAG = /(?:^|\s)(?:--|[—–])forecast(?=[\s,;]|$)/iu;
/** Only with a dash, a colon or `=`, since "from 2020" is part of a topic. */
const CARRIED_FROM = /(?:^|[,;]?\s)(?:(?:--|[—–])from[\s:=]|from\s?[:=])\s*(?:round\s)?#?(\d{1,9})\.?(?=[\s,;]|$)/iu;
const QUOTED = /^["“„«]([^"“”„«»]*)["”“»]$/u;

interface Clause {
  role: string;
  /** By a dash, a colon or `=`. A bare word may be part of the topic. */
  isMarked: boolean;
  start: number;
  namesAt: number;
}

export function typedWish(text: string, isAgent: (id: string) => boolean): Wish {
  const [, from] = CARRIED_FROM.exec(text) ?? [];
  return {
    ...topicAndRoster(text.replace(CARRIED_FROM, "").replace(FORECAST_FLAG, ""), isAgent),
    forecast: FORECAST_FLAG.test(text) || undefined,
    carriedFrom: from === undefined ? undefined : Number(from),
  };
}

function topicAndRoster(text: string, isAgent: (id: string) => boolean): Wish {
  const clauses = clausesIn(text, isAgent);
  const wish: Wish = { topic: text.slice(0, clauses[0]?.start), members: [] };
  for (const [index, { role, namesAt }] of clauses.entries()) {
    const rest = text.slice(namesAt, clauses[index + 1]?.start);
    const [names = ""] = (role === "member" ? /^(?:,\s*|.)*/ : /^[^\s,;]*[,;]?/).exec(rest) ?? [];
    const ids = names.split(BETWEEN_NAMES).map(agentIdIn).filter(Boolean);
    if (role === "member") wish.members.push(...ids);
    else wish[role === "lead" ? "lead" : "assistant"] = ids[0];
    wish.topic += rest.slice(names.length);
  }
  const topic = wish.topic.trim().replace(/[,;]$/, "");
  return { ...wish, topic: QUOTED.exec(topic)?.[1] ?? topic };
}

/** `@Ops,` is `ops`. */
export function agentIdIn(word: string): string {
  return word.replace(/^[\s@"'“‘„«]+|(?<![\s"'”’“».,:;!])[\s"'”’“».,:;!]+$/gu, "").toLowerCase();
}

function clausesIn(text: string, isAgent: (id: string) => boolean): Clause[] {
  const found = [...text.matchAll(ROLE_WORD)].map(({ 0: whole, 1: dash, 2: role = "", 3: sign, index }) => ({
    role: role.toLowerCase(),
    isMarked: Boolean(dash ?? sign),
    start: index,
    namesAt: index + whole.length,
  }));
  const namesAnAgent = ({ namesAt }: Clause): boolean =>
    isAgent(agentIdIn(text.slice(namesAt).split(BETWEEN_NAMES, 1)[0] ?? ""));
  const bare = [...new Set(found.map(({ role }) => role))].map((role) => {
    const rivals = found.filter((clause) => clause.role === role);
    return rivals.some(({ isMarked }) => isMarked) ? undefined : rivals.findLast(namesAnAgent);
  });
  return found.filter((clause) => clause.isMarked || bare.includes(clause));
}
