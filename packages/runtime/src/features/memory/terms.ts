// Text to the terms of the full-text index. A term is letters, marks and digits alone, so a query is only ever text.
// The index holds what this file made: a change here needs a migration that empties it.

/** Scripts without spaces between words, and Korean, whose particles join them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const RUN = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "gu");
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const IS_HAN = /\p{sc=Han}/u;

/** Accents, the vowel signs of Hebrew and Arabic, soft hyphens and variation selectors. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u0652]|\u00ad|[\ufe00-\ufe0f]/g;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

const MAX_TERM_CHARS = 40;
const MAX_QUERY_TERMS = 48;
/** One character of a longer run may be a word, or only part of one. */
const LONE_CHARACTER_WEIGHT = 0.3;

const FILLER = new Set(
  (
    "a about an and any are as at be by can did do does for from had has have he her his how i if in is it me my of " +
    "on or our s she so t that the their them there they this to us was we were what when where which who why will " +
    "with would you your 的 了 是 我 你 他 她 在 吗 嗎 呢 什 么 麼 什么 什麼 我的 私 何 です ます すか"
  ).split(" "),
);

/** Each once. Unspaced text gives every character and every pair, so that a word of any length is found. */
export function termsOf(text: string): string[] {
  const terms = new Set<string>();
  for (const run of runsOf(text)) {
    if (!IS_UNSPACED.test(run)) terms.add(stem(run));
    else for (const term of [...Array.from(run), ...pairsOf(run)]) terms.add(term);
  }
  return [...terms];
}

/** With their weights. Filler words count only in a query that has nothing else. */
export function queryTerms(query: string): Map<string, number> {
  const all = runsOf(query).flatMap((run): [string, number][] => {
    const characters = Array.from(run);
    if (!IS_UNSPACED.test(run) || characters.length <= 2) return [[run, 1]];
    const lone = characters.filter((character) => IS_HAN.test(character));
    return [
      ...pairsOf(run).map((pair): [string, number] => [pair, 1]),
      ...lone.map((character): [string, number] => [character, LONE_CHARACTER_WEIGHT]),
    ];
  });
  const telling = all.filter(([word]) => !FILLER.has(word));
  const terms = new Map<string, number>();
  for (const [word, weight] of (telling.length > 0 ? telling : all).sort((a, b) => b[1] - a[1])) {
    const term = stem(word);
    if (terms.size < MAX_QUERY_TERMS && !terms.has(term)) terms.set(term, weight);
  }
  return terms;
}

function runsOf(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
  return (folded.match(WORD) ?? []).flatMap((word) => word.match(RUN) ?? []);
}

function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.slice(1).map((character, index) => `${characters[index]}${character}`);
}

/** Takes off plain English endings, so that "move", "moves", "moved" and "moving" are one term. */
function stem(word: string): string {
  if (word.length > MAX_TERM_CHARS) return Array.from(word).slice(0, MAX_TERM_CHARS).join("");
  if (!/^[a-z]{3,}$/.test(word)) return word;
  return word
    .replace(/(?<=..[^su])s$/, "")
    .replace(/(?<=[aeiouy].*)(?<=...)(ing|(?<!e)ed)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1")
    .replace(/y$/, "i");
}
