// Prometheus's text format.
type Labels = Record<string, string>;
export type Sample = [labels: Labels, value: number];

export class Counter {
  readonly #samples = new Map<string, Sample>();

  /** Series that are known in advance start at zero, or Prometheus would miss their first increase. */
  constructor(...known: Labels[]) {
    for (const labels of known) this.add(labels, 0);
  }

  add(labels: Labels, amount = 1): void {
    const key = labelText(labels);
    this.#samples.set(key, [labels, (this.#samples.get(key)?.[1] ?? 0) + amount]);
  }

  samples(): Sample[] {
    return [...this.#samples.values()];
  }
}

export function metric(name: string, help: string, values: number | Sample[]): string {
  const samples: Sample[] = typeof values === "number" ? [[{}, values]] : values;
  const lines = samples.map(([labels, value]) => `${name}${labelText(labels)} ${value}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${name.endsWith("_total") ? "counter" : "gauge"}\n${lines.join("")}`;
}

function labelText(labels: Labels): string {
  const escaped = (value: string): string => value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
  const pairs = Object.entries(labels).map(([name, value]) => `${name}="${escaped(value)}"`);
  return pairs.length === 0 ? "" : `{${pairs.join(",")}}`;
}
