// Matches a command against an allowlist. It reads a small part of the shell's language, in which every word
// stands for itself, and takes anything else for a miss.

const TOKEN = /[ \t]+|(?<joint>&&|\|\||[|;\n])|(?<word>(?:[\p{L}\p{N}_@%+=:,./-]|'[^']*'|"[^"$`\\]*")+)/guy;
const QUOTED = /'([^']*)'|"([^"]*)"/g;
/** With -v, bash's own printf sets a variable such as PATH, and its test evaluates a subscript. */
const BUILT_INS_WITH_VARIABLES = ["printf", "test"];

/** The words of each program in a list or pipeline. Undefined for whatever else. */
export function parseCommand(command: string): string[][] | undefined {
  const programs: string[][] = [];
  let words: string[] = [];
  let needsProgram = true;
  let readChars = 0;

  for (const { 0: token, groups: { joint, word } = {} } of command.matchAll(TOKEN)) {
    readChars += token.length;
    if (word !== undefined) {
      if (words.length === 0) programs.push(words);
      words.push(word.replace(QUOTED, "$1$2"));
      needsProgram = false;
    } else if (joint !== undefined && words.length > 0) {
      words = [];
      needsProgram = joint !== ";" && joint !== "\n";
    } else if (joint !== undefined && joint !== "\n") {
      return undefined;
    }
  }
  return readChars === command.length && !needsProgram ? programs : undefined;
}

/** True when every program of the command begins with the words of some entry. */
export function isAllowlisted(command: string, allowlist: readonly string[]): boolean {
  const entries = allowlist.flatMap((entry) => {
    const programs = parseCommand(entry);
    return programs?.length === 1 ? programs : [];
  });
  const isListed = (words: string[]): boolean =>
    !usesVariables(words) && entries.some((entry) => entry.every((word, index) => word === words[index]));
  return parseCommand(command)?.every(isListed) ?? false;
}

function usesVariables([program = "", ...args]: string[]): boolean {
  if (program.includes("=")) return true;
  return BUILT_INS_WITH_VARIABLES.includes(program) && args.some((arg) => arg.startsWith("-v"));
}
