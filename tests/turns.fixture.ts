import type { ConfigEdit, Yard } from "@switchyard/testkit";

export const provider =
  (settings: Record<string, unknown>): ConfigEdit =>
  (config) =>
    Object.assign(config.models.providers.stub, settings);

/** Gives the answers to these messages. */
export async function exchange(yard: Yard, ...texts: string[]) {
  const ada = yard.user(1);
  const before = ada.received().length;
  for (const text of texts) ada.says(text);
  await yard.idle();
  return ada.received().slice(before);
}
