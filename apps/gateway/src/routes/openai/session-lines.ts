/** Takes a session's requests one at a time. The gateway would join them into one turn, with one answer for all. */
export class SessionLines {
  readonly #lastOf = new Map<string, Promise<unknown>>();

  async inTurn<Result>(session: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.#lastOf.get(session) ?? Promise.resolve()).then(work, work);
    this.#lastOf.set(session, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastOf.get(session) === turn) this.#lastOf.delete(session);
    }
  }
}
