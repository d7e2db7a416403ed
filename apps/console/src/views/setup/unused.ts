// Why a saved variable would have no effect. Each reason says what to change.
import type { Choice } from "./choices.tsx";

function valueAt(config: unknown, path: string[]): unknown {
  return path.reduce(
    (value, key) => (value && typeof value === "object" ? Reflect.get(value, key) : undefined),
    config,
  );
}

/** A key that is left out falls back on the variable. */
function writtenOtherwise(config: unknown, section: string[], { secrets }: Choice): string[] {
  return secrets.flatMap(({ key, variable }) => {
    const written = valueAt(config, [...section, key]);
    const reference = `\${${variable}}`;
    if (written == null || (typeof written === "string" && written.includes(reference))) return [];
    return `${[...section, key].join(".")} has a value of its own. Set it to "${reference}".`;
  });
}

export function whyKeyIsUnused(config: unknown, provider: Choice, agent: { id: string; model: string }): string[] {
  const reasons = writtenOtherwise(config, ["models", "providers", provider.id], provider);
  if (agent.model.startsWith(`${provider.id}/`)) return reasons;
  const remedy = `Set its model, or agents.defaults.model, to one that begins with ${provider.id}/.`;
  return [`The agent ${agent.id} uses ${agent.model}. ${remedy}`, ...reasons];
}

export function whyTokenIsUnused(config: unknown, channel: Choice): string[] {
  const section = ["channels", channel.id];
  const name = section.join(".");
  if (valueAt(config, section) == null)
    return [`It has no ${name}. Add "${channel.id}: { enabled: true }" under channels.`];
  if (valueAt(config, [...section, "enabled"]) === false) return [`${name}.enabled is false. Set it to true.`];

  const defaultAccount = [...section, "accounts", "default"];
  const hasOwnToken = channel.secrets.some(({ key }) => valueAt(config, [...section, key]) != null);
  const hasOnlyOthers = valueAt(config, [...section, "accounts"]) && !valueAt(config, defaultAccount) && !hasOwnToken;
  if (hasOnlyOthers) return [`Each of ${name}.accounts has its own tokens. Add one called default to use these.`];
  return [...writtenOtherwise(config, section, channel), ...writtenOtherwise(config, defaultAccount, channel)];
}
