// Writes a value as a person would have written it.
import { Document, isPair, isScalar, visit } from "yaml";

const OPTIONS = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, aliasDuplicateObjects: false } as const;

/** On one line, as it may stand after a key or between brackets. */
export function renderInline(value: unknown): string {
  // Inside a list it gets the quotes that it needs there.
  return render([value], true).slice("[ ".length, -" ]".length);
}

/** A section or a list, without indentation. */
export function renderBlock(value: unknown, indent: number): string[] {
  return render(value, false, indent).split("\n");
}

/** Whether it reads better below its key than beside it. */
export function wantsBlock(value: unknown): boolean {
  if (Array.isArray(value)) return value.some((item) => typeof item === "object");
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function render(value: unknown, isInline: boolean, indent = 2): string {
  const document = new Document(value, OPTIONS);
  visit(document, {
    Scalar(_, node) {
      // To an editor's YAML 1.1, yes and off are switches.
      const isAmbiguous = /\$\{|[\n\r]|^(y|n|yes|no|on|off)$/i.test(String(node.value));
      if (isAmbiguous) node.type = "QUOTE_DOUBLE";
    },
    Collection(_, node, ancestors) {
      const parent = ancestors.at(-1);
      const isMatch = isPair(parent) && isScalar(parent.key) && parent.key.value === "match";
      node.flow = isInline || isMatch || node.items.every((item) => isScalar(item));
    },
  });
  return document.toString({ ...OPTIONS, indent }).trimEnd();
}
