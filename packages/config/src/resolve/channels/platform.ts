// What differs between the chat platforms. Everything else about an account is resolved the same way for all.
import type { Connection } from "@switchyard/protocol";
import type { Path } from "../../read/source.ts";
import type { AccountSection, PlaceSection } from "../../schema/channels.ts";
import type { Credential } from "./credentials.ts";
import type { DeclaredAccount, Setting } from "./declared-account.ts";

/** Each of these reports what is wrong. */
export interface Connecting<Section> {
  /** Undefined if it is missing or unusable. */
  require(credential: Credential<Section>): string | undefined;
  /** Reserves a path on the gateway's port. */
  serve(path: string, setAt: Path): string;
  allowFrom: string[];
}

/** One layer of places, such as groups or the topics in them. */
export interface PlaceKind {
  /** The key as adapters report it. */
  normalize(key: string): string;
  /** For places that are known by id alone. */
  id?: { shape: RegExp; remedy: string };
  inner?: { key: "topics" | "channels"; kind: PlaceKind; refusesUnlisted: boolean };
}

export interface Platform<Section extends AccountSection> {
  channel: Connection["channel"];
  /** The bot's token comes first. */
  credentials: [Credential<Section>, ...Credential<Section>[]];
  /** Undefined if a credential is lacking. */
  connect(account: DeclaredAccount<Section>, connecting: Connecting<Section>): Connection | undefined;
  places: { key: keyof Section & string; kind: PlaceKind };
  listedPlaces(account: DeclaredAccount<Section>): Record<string, PlaceSection> | undefined;
  /** For a platform where the account lists who may talk in groups. */
  groupSenders?: { key: string; find(account: DeclaredAccount<Section>): Setting<string[]> | undefined };
}

/** A channel's name as people write it, with or without its `#`. */
export function placeName(key: string): string {
  return key.replace(/^#/, "").toLowerCase();
}
