/** Does the work of one name one piece at a time, within this process. */
export class LocalLines {
  readonly #lastOf = new Map<string, Promise<unknown>>();

  async inTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.#lastOf.get(name) ?? Promise.resolve()).then(work, work);
    this.#lastOf.set(name, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastOf.get(name) === turn) this.#lastOf.delete(name);
    }
  }
}
