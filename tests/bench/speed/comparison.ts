// The rounds' medians, set against the targets.
import { figure, median, table, verdict } from "../stage/figures.ts";
import type { Contender } from "./contenders.ts";
import type { Figures } from "./round.ts";

/** `openclaw`: how many times less than it Switchyard must take. `floor`: how many times as much it may. */
const MEASURES: { key: keyof Figures; label: string; openclaw: number; floor?: number }[] = [
  { key: "startMs", label: "Start to first poll, ms", openclaw: 30, floor: 2 },
  { key: "idleMb", label: "Idle memory, MB", openclaw: 10, floor: 1.5 },
  { key: "replyMs", label: "Reply overhead, ms", openclaw: 100, floor: 2 },
  { key: "cpuMsPerTurn", label: "CPU per turn, ms", openclaw: 60, floor: 3 },
  { key: "promptBytes", label: "First prompt, bytes", openclaw: 4 },
];

export function compare(rounds: Partial<Record<Contender, Figures[]>>) {
  return MEASURES.map(({ key, label, ...targets }) => {
    const medianFor = (name: Contender) => rounds[name] && median(rounds[name].map((figures) => figures[key]));
    const switchyard = medianFor("switchyard")!;
    const [openclaw, floor] = [medianFor("openclaw"), medianFor("floor")];
    const againstOpenClaw = openclaw
      ? { ratio: openclaw / switchyard, target: targets.openclaw, isMet: openclaw / switchyard >= targets.openclaw }
      : undefined;
    const againstFloor =
      floor && targets.floor
        ? { ratio: switchyard / floor, target: targets.floor, isMet: switchyard / floor <= targets.floor }
        : undefined;
    return { measure: key, label, switchyard, openclaw, floor, againstOpenClaw, againstFloor };
  });
}

export function comparisonTable(rows: ReturnType<typeof compare>) {
  const shown = (value: number | undefined) => (value === undefined ? "" : figure(value));
  const judged = (against: (typeof rows)[number]["againstFloor"], bound: string) =>
    against ? `${figure(against.ratio)} (${bound} ${against.target}: ${verdict(against.isMet)})` : "";
  const columns = Object.entries({
    Measure: rows.map((row) => row.label),
    Switchyard: rows.map((row) => shown(row.switchyard)),
    OpenClaw: rows.map((row) => shown(row.openclaw)),
    "Times less than OpenClaw": rows.map((row) => judged(row.againstOpenClaw, "at least")),
    Floor: rows.map((row) => shown(row.floor)),
    "Times the floor": rows.map((row) => judged(row.againstFloor, "at most")),
  }).filter(([, cells]) => cells.some(Boolean));
  return table([
    columns.map(([heading]) => heading),
    ...rows.map((_, index) => columns.map(([, cells]) => cells[index]!)),
  ]);
}
