// Under npm or npx one Ctrl-C arrives twice: from the terminal, and again as npm passes it on.
const ECHO_MS = 500;

/** Resolves at the first of these signals. A second one ends the process at once, with `impatientStatus`. */
export function firstSignal(signals: NodeJS.Signals[], impatientStatus: number): Promise<void> {
  return new Promise((resolve) => {
    let first: { signal: NodeJS.Signals; at: number } | undefined;
    const receive = (signal: NodeJS.Signals): void => {
      first ??= { signal, at: Date.now() };
      if (signal !== first.signal || Date.now() - first.at > ECHO_MS) process.exit(impatientStatus);
      resolve();
    };
    for (const signal of signals) process.on(signal, receive);
  });
}
