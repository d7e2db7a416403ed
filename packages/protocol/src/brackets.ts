/** Only the gateway writes between ⟦ and ⟧. U+301A and U+301B look the same. */
export function withoutBrackets(text: string): string {
  return text.replace(/[⟦〚]/g, "[").replace(/[⟧〛]/g, "]");
}
