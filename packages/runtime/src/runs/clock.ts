const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/** Writes times as an agent's own clock shows them, such as `Fri 2026-12-25 13:02 Europe/Berlin`. */
export class Clock {
  readonly #offsetFormats = new Map<string, Intl.DateTimeFormat>();

  /** Without a zone it is the host's clock, which spares loading the time zone data. */
  format(time: number, zone: string | undefined): string {
    const offset = this.#offsetMinutes(time, zone);
    const local = new Date(time + offset * 60_000);
    const dateAndTime = local.toISOString().slice(0, 16).replace("T", " ");
    return `${WEEKDAYS[local.getUTCDay()]} ${dateAndTime} ${zone ?? offsetName(offset)}`;
  }

  /** Numbers the days on this clock, each beginning at `startHour`. */
  dayOf(time: number, zone: string | undefined, startHour: number): number {
    const minutes = time / 60_000 + this.#offsetMinutes(time, zone) - startHour * 60;
    return Math.floor(minutes / (24 * 60));
  }

  #offsetMinutes(time: number, timeZone: string | undefined): number {
    if (!timeZone) return -new Date(time).getTimezoneOffset();
    let format = this.#offsetFormats.get(timeZone);
    if (!format) {
      format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
      this.#offsetFormats.set(timeZone, format);
    }
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  }
}

function offsetName(offset: number): string {
  if (offset === 0) return "UTC";
  const hoursAndMinutes = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `UTC${offset > 0 ? "+" : "-"}${hoursAndMinutes}`;
}
