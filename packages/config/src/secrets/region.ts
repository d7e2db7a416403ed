/** The keys that lead to a value. A list's item appears as its `id` or `name`, because its position may change. */
export type Place = readonly (string | { item: string })[];

/** A stretch of a file's text, and where in the document it stands. */
export interface Region {
  start: number;
  end: number;
  /** Several when aliases repeat the value. */
  places: Place[];
  /** Secret as a whole. Other regions may still have a secret inside, such as the password in a URL. */
  isSecret: boolean;
  /** The quote around it, if any. */
  quote: string;
  /** Without a parser, places are judged by indentation. That is fair for a comment, and a guess in a broken file. */
  origin: "value" | "comment" | "broken";
}

export function keysOf(place: Place): string[] {
  return place.filter((step) => typeof step === "string");
}
