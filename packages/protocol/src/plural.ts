/** A count with its noun, such as `1 run` or `1,200 tokens`. An irregular noun brings its own plural. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  // Formatting loads the locale's data, which most counts do not need.
  const written = Number.isInteger(count) && count < 1000 ? count : count.toLocaleString("en-US");
  return `${written} ${count === 1 ? noun : nouns}`;
}
