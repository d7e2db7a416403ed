// How Discord's apps show a message's Markdown. At each place, the first of these that fits wins.
const MARKUP = new RegExp(
  [
    /\\(?<escaped>[^\w\s]|_)/,
    /```(?:[\w+#.-]+\n|\n)?(?<block>[\s\S]+?)\n?```/,
    /(?<ticks>``?)(?<inline>[^`][\s\S]*?)\k<ticks>/,
    /(?<address>https?:\/\/[^\s<]*[^\s<.,:;"')\]])/,
    /\[(?<label>[^\]\n]+)\]\(<?https?:[^\s)]+\)/,
    /\*\*(?<bold>(?:\\[\s\S]|[^\\])+?)\*\*(?!\*)/,
    /^#{1,3} (?<heading>.+)/,
    /(?<pair>__|~~|\|\|)(?<styled>(?:\\[\s\S]|[^\\])+?)\k<pair>/,
    /\*(?=\S)(?<starred>(?:\\[\s\S]|[^\\*])+?)(?<=\S)\*/,
    /\b_(?<underscored>(?:\\[\s\S]|[^\\_])+?)_\b/,
    /^> (?<quoted>.*)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

export function readMarkup(content: string): { text: string; bold: string[]; code: string[] } {
  const bold: string[] = [];
  const code: string[] = [];

  function read(markup: string): string {
    let text = "";
    let end = 0;
    for (const match of markup.matchAll(MARKUP)) {
      text += markup.slice(end, match.index) + readOne(match.groups ?? {});
      end = match.index + match[0].length;
    }
    return text + markup.slice(end);
  }

  function readOne(found: Record<string, string | undefined>): string {
    if (found.block !== undefined) code.push(found.block);
    const literal = found.escaped ?? found.block ?? found.inline ?? found.address;
    if (literal !== undefined) return literal;
    const strong = found.bold ?? found.heading;
    const text = read(
      strong ?? found.label ?? found.styled ?? found.starred ?? found.underscored ?? found.quoted ?? "",
    );
    if (strong !== undefined) bold.push(text);
    return text;
  }

  return { text: read(content), bold, code };
}
