// One account as the file declares it, and the settings that it inherits from its channel.
import { type Connection, DEFAULT_ACCOUNT } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { Path, Source } from "../../read/source.ts";
import type { AccountSection } from "../../schema/channels.ts";

export type ChannelSection<Section> = Section & { accounts?: Record<string, Section> };

export interface Setting<Value> {
  value: Value;
  path: Path;
  /** Written in the account itself, and not inherited. */
  isOwn: boolean;
}

export class DeclaredAccount<Section extends AccountSection = AccountSection> {
  readonly channel: Connection["channel"];
  readonly id: string;
  readonly path: Path;
  readonly enabled: boolean | "auto";
  readonly source: Source;
  /** The account, then its channel. */
  readonly #levels: Section[];

  constructor(channel: Connection["channel"], id: string, [own, shared]: [Section, Section], source: Source) {
    this.channel = channel;
    this.id = id;
    this.path = source.pathOf(own);
    this.enabled = shared.enabled === false ? false : (own.enabled ?? shared.enabled ?? true);
    this.source = source;
    this.#levels = [own, shared];
  }

  get isDefault(): boolean {
    return this.id === DEFAULT_ACCOUNT;
  }

  find<Key extends keyof Section & string>(key: Key): Setting<NonNullable<Section[Key]>> | undefined {
    return this.findAny((level) => [[[key], level[key] ?? undefined]]);
  }

  /** Finds a setting under its current name or an older one. */
  findAny<Value>(spellings: (level: Section) => [key: Path, value: Value | undefined][]): Setting<Value> | undefined {
    for (const [depth, level] of this.#levels.entries()) {
      for (const [key, value] of spellings(level)) {
        if (value !== undefined) return { value, path: [...this.source.pathOf(level), ...key], isOwn: depth === 0 };
      }
    }
    return undefined;
  }

  /** Where the key is written, or else where it belongs. */
  pathOf(key: keyof Section & string): Path {
    return this.find(key)?.path ?? [...this.path, key];
  }
}

/** The channel's own keys are the default account if it has a token or lists no accounts. */
export function declareAccounts<Section extends AccountSection>(
  channel: Connection["channel"],
  shared: ChannelSection<Section>,
  hasToken: boolean,
  source: Source,
): DeclaredAccount<Section>[] {
  const sections = new Map<string, Section>();
  for (const [name, section] of Object.entries(shared.accounts ?? {})) {
    const id = normalizeId(name);
    if (id && !sections.has(id)) {
      sections.set(id, section);
    } else {
      const remedy = "Give it an id of letters, digits and dashes that no other account has, in any letter case.";
      source.error(source.pathOf(section), "This id cannot tell the account apart.", remedy);
    }
  }
  const isAccountItself = (sections.size === 0 || hasToken) && !sections.has(DEFAULT_ACCOUNT);
  const itself: [string, Section][] = isAccountItself ? [[DEFAULT_ACCOUNT, shared]] : [];
  return [...itself, ...sections].map(([id, own]) => new DeclaredAccount<Section>(channel, id, [own, shared], source));
}
