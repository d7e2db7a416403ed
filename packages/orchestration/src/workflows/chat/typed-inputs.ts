// A workflow's inputs as a person types them in a chat: `topic=the spring tides count=3`.
import { RequestError, type Workflow } from "@switchyard/protocol";

/** A quoted value is passed over whole, so it may hold `name=` itself. Phones curl the quotes. */
const ASSIGNMENT = /(?<=^|\s)([A-Za-z_][\w-]*)=(?:["“„][^"“”]*["”“](?=\s|$))?/g;

/** A value runs up to the next input's name. Words before any name are the one input that is required. */
export function typedInputs({ name, inputs }: Workflow, text: string): Record<string, string> {
  const declared = Object.keys(inputs);
  const marks = [...text.matchAll(ASSIGNMENT)].flatMap(({ 1: written = "", index }) => {
    const input = declared.find((each) => each.toLowerCase() === written.toLowerCase());
    return input === undefined ? [] : { input, start: index, end: index + written.length + 1 };
  });
  const given = marks.map(({ input, end }, place): [string, string] => [
    input,
    unquoted(text.slice(end, marks[place + 1]?.start)),
  ]);

  const lead = text.slice(0, marks[0]?.start).trim();
  if (lead !== "") {
    const open = declared.filter((input) => !marks.some((mark) => mark.input === input));
    const required = open.filter((input) => inputs[input]?.default === undefined);
    const [only, ...others] = required.length > 0 ? required : open;
    if (only === undefined || others.length > 0 || /^[\w-]+=/.test(lead)) {
      const message = `Write each input as name=value. The inputs of ${name} are: ${declared.join(", ") || "none"}.`;
      throw new RequestError("bad_request", message);
    }
    given.push([only, unquoted(lead)]);
  }
  return Object.fromEntries(given);
}

function unquoted(value: string): string {
  return value.trim().replace(/^["“„]([^"“”]*)["”“]$/, "$1");
}
