const MAX_RETURNS = 3;

/** What follows an output that failed a check, after it has gone back to its producer so many times. */
export type QualityPolicy = (returns: number) => "return" | "person";

export const threeReturns: QualityPolicy = (returns) => (returns < MAX_RETURNS ? "return" : "person");
