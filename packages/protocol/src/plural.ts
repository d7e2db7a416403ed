/** A count with its noun, such as `1 run` or `1,200 tokens`. An irregular noun brings its own plural. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;
}
