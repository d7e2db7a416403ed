// Reading an update. It is outside data: whatever its shape, nothing here throws.

export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function integerOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) ? value : undefined;
}

export function idOf(value: unknown): string | undefined {
  return integerOf(value)?.toString();
}

/** Half a surrogate pair would make providers refuse the whole conversation. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value.toWellFormed() : "";
}

/** Of a user, a chat or a contact. */
export function nameOf(value: unknown): string {
  const { title, first_name, last_name, username } = fieldsOf(value);
  return textOf(title) || `${textOf(first_name)} ${textOf(last_name)}`.trim() || textOf(username);
}
