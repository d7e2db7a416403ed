import { createHmac } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, parseDocument, stringify } from "yaml";
import { MASK } from "./find.ts";
import { maskSecrets, unmaskSecrets } from "./masks.ts";

const masking = { digest: (text) => createHmac("sha256", "key").update(text).digest("hex"), known: ["known-value"] };
const mask = (text) => maskSecrets(text, masking);
const edit = (saved, change) => unmaskSecrets(change(mask(saved)), saved, masking);
const firstMask = (text) => text.match(MASK)[0];

// Each § is a secret, and nothing else is.
test.each([
  "gateway: { auth: { token: §, readToken: '§' }, port: 1 }",
  '{"models": {"providers": {"p": {"apiKey": "§", "headers": {"X-Auth": "§", "Accept": "text"}}}}}',
  "channels:\r\n  slack:\r\n    enabled: false\r\n    userToken: § # ours\r\n",
  "channels:\r  telegram:\r    botTokn: §\r",
  "hooks:\n  token: |\n    §\n    §\n  path: /hooks\n",
  "a:\n\u00a0\u00a0password:\u00a0§\n",
  "env: { ANYTHING: §, vars: { MORE: § } }",
  "apiKeys: [§, §]",
  "mcp: { args: [--api-key, §, --token=§, --verbose] }",
  "mcp: { servers: { keys: { command: run, env: { GITHUB_PAT: §, LANG: C }, headers: { X-Key: § } } } }",
  "mcp: { args: [--header, 'Authorization: Bearer §'] }",
  "a: 1\n# exec:\n#   env:\n#     SECRET_KEY_BASE: §\n#     TOKEN_FILE: /run/token\n",
  'token: "§${MIDDLE}§"',
  "store: { url: 'postgres://ada:§@db:5432/yard' }\nproxy: ada:§@proxy:8080",
  "baseUrl: https://§@example.com/v1?api_key=§&v=2",
  "shared: &it §\ntoken: *it\n",
  "gateway: { auth: § }",
  "gateway: { auth: { token:§ } }",
  "telegram:\n  botToken §\n",
  'a: 1\n# token: §\n  #botToken: "§" # old\n# slack: { appToken: §, mode: http }\nb: 2 # apiKey: §\n',
  "# headers:\n#   Authorization: §\n#   Accept: text\n# OPENAI_API_KEY=§\n# see redis://:§@cache\n",
  // These do not parse.
  "a: [\ntoken: §\nport: 1\n",
  'token: "§\nport: 1\n',
  "auth:\n\ttoken: §\n\t\tport: 1\n",
  "a: [\ntoken: >\n  §\n  §\nport: 1\n",
  "a: [\nshared: &it §\ntoken: *it\n",
  '{\n  // "token": "§",\n  "apiKey": "§", "port": 1\n}',
  "telegram:\n  enabled: true\n  botToken §\n",
])("%j", (template) => {
  const saved = template.replaceAll("§", "zq");
  expect(mask(saved).replace(MASK, "§")).toBe(template);
  expect(edit(saved, (text) => text)).toEqual({ text: saved });
});

test.each(["*zq", "!zq", "&zq", "#zq", "@zq", "|zq", "{zq}", "a: zq", '"a"zq', "'a'zq"])(
  "the unquoted secret %s is masked",
  (secret) => expect(mask(`token: ${secret}\nport: 1\n`)).toMatch(/^token: (?!.*zq).+\nport: 1\n$/),
);

test.each(["# ", ""])("a quoted secret that is folded below its key is masked past a #, behind %j", (mark) => {
  const lines = ["token:", '  "zq', '  zq #zq"', "port: [1"];
  const masked = mask(lines.map((line) => `${mark}${line}\n`).join(""));
  expect(masked).not.toContain("zq");
  expect(masked).toContain("port: [1");
});

test("a secret is masked wherever else it was pasted", () => {
  const saved = `# was known-value, sk-${"a".repeat(20)}\ntoken: long-enough\nname: it is long-enough\n`;
  expect(mask(saved).replace(MASK, "§")).toBe("# was §, §\ntoken: §\nname: it is §\n");
});

test("a secret may be longer than a regular expression", () => {
  const secret = "zq".repeat(50_000);
  expect(mask(`token: ${secret}\nname: ${secret} too`).replace(MASK, "§")).toBe("token: §\nname: § too");
});

test("references and ordinary settings stay as written", () => {
  const saved = `# The token is in gateway.token
a: { token: "\${A}", apiKey: none, botToken: $B, appToken: { source: env, id: C }, maxTokens: 5, sharedKeys: false }
headers: { Authorization: "Bearer \${D}" }
entries: { secret: { model: a/b }, monkey: { name: "Token of the day" } }
link: https://example.com:8443/@ada
# token: "\${E}"
`;
  expect(mask(saved)).toBe(saved);
});

describe("an edit", () => {
  const saved = "one:\n  token: 'it''s'\n  apiKey: first\ntwo:\n  apiKey: second\n  # password: old\n";

  test.each([
    ["comments a line out", (text) => text.replace("  apiKey", "  # apiKey")],
    ["brings a line back", (text) => text.replace("# password", "password")],
    ["adds quotes", (text) => text.replace(/apiKey: (.*)/, 'apiKey: "$1"')],
    ["removes a secret", (text) => text.replace(/ {2}token.*\n/, "")],
  ])("that %s keeps the secrets", (_, change) => {
    expect(edit(saved, change)).toEqual({ text: change(saved) });
  });

  test.each([
    ["copies a mask to a plain key", (text) => `${text}name: '${firstMask(text)}'\n`, "another key"],
    ["copies a mask to a comment", (text) => `${text}# '${firstMask(text)}'\n`, "another key"],
    ["moves a mask to another section", (text) => text.replace("one:", "three:"), "another key"],
    ["aliases a mask", (text) => `${text.replace("token: ", "token: &it ")}name: *it\n`, "another key"],
    ["merges a section", (text) => `${text.replace("one:", "one: &it")}three: { <<: *it }\n`, "another key"],
    ["makes a key of a mask", (text) => `${text.replace("token: ", "token: &it ")}*it : x\n`, "another key"],
    ["invents a mask", (text) => `${text}token: __secret_0123456789ab__\n`, "hides nothing"],
    ["keeps a redaction", (text) => `${text}# [redacted]\n`, "hides nothing"],
    ["changes the quotes of an escape", (text) => text.replaceAll("'", '"'), "have changed"],
    ["adds to a mask", (text) => text.replace("__'", "__x'"), "have changed"],
  ])("that %s is refused", (_, change, message) => {
    expect(edit(saved, change).faults[0].message).toContain(message);
  });

  test("cannot lay a password bare by taking its URL apart", () => {
    expect(edit("url: redis://:pw@cache", (text) => text.replace("@", " ")).faults).toHaveLength(1);
  });

  test("cannot hand a secret to another item of a list, though it may reorder them", () => {
    const list = "list:\n- { id: a, token: one }\n- { id: b, token: two }\n";
    const swap = (text) => text.replace(/(- .*\n)(- .*\n)/, "$2$1");
    expect(edit(list, swap)).toEqual({ text: swap(list) });
    expect(edit(list, (text) => text.replace("id: b", "id: c")).faults).toMatchObject([{ line: 3, key: "list.token" }]);
    expect(edit("- { token: one }\n", (text) => text + text).faults).toMatchObject([{ line: 2 }]);
  });

  test("works where a key is also its provider's name", () => {
    const named = "providers:\n  local-proxy: { apiKey: local-proxy }\nmodel: local-proxy/m\n";
    expect(edit(named, (text) => text)).toEqual({ text: named });
  });

  test("may mend a file that does not parse", () => {
    const mend = (text) => text.replaceAll("\t", "  ").replace("auth", "auth:");
    const broken = "gateway:\n\tauth\n\t\ttoken: zq\n";
    expect(edit(broken, mend)).toEqual({ text: mend(broken) });
  });

  test("does not get a newer secret for the mask of an older one", () => {
    expect(unmaskSecrets(mask("token: old"), "token: new", masking).faults).toHaveLength(1);
  });
});

describe("for any secrets", () => {
  // No other text in these documents has a Z.
  const secret = fc
    .array(fc.constantFrom(..."Zab1 \n\t\"'\\#:,{}[]&*!|>-@%é".split("")), { maxLength: 30 })
    .map((characters) => `${characters.join("")}Z`);
  const section = fc.record({
    key: fc.constantFrom("token", "botToken", "apiKey", "client_secret", "password"),
    secret,
    type: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"),
    style: fc.constantFrom("block", "flow"),
  });
  const document = fc.array(section, { minLength: 1, maxLength: 4 }).map((sections) =>
    sections.map(({ key, secret, type, style }, index) => {
      const options = { defaultStringType: type, defaultKeyType: "PLAIN", lineWidth: 30 };
      const body = stringify({ [key]: secret, port: index }, { ...options, collectionStyle: style });
      return `# about s${index}\ns${index}:\n${body.replace(/^(?=.)/gm, "  ")}`;
    }),
  );

  test("none shows, and each comes back after the sections were reversed", () => {
    const reverse = (text) =>
      text
        .split(/(?=# about)/)
        .reverse()
        .join("");
    fc.assert(
      fc.property(document, fc.constantFrom("\n", "\r\n", "\r"), (sections, lineBreak) => {
        // The library can write a lone "-" into braces, where it cannot read it back.
        fc.pre(parseDocument(sections.join("")).errors.length === 0);
        const saved = sections.join("").replaceAll("\n", lineBreak);
        expect(mask(saved)).not.toContain("Z");
        expect(Object.keys(parse(mask(saved).replace(/\r\n?/g, "\n")))).toHaveLength(sections.length);
        expect(edit(saved, reverse)).toEqual({ text: reverse(saved) });
      }),
      { numRuns: 100 },
    );
  });

  test("none shows once the file is commented out, cut short or broken", () => {
    fc.assert(
      fc.property(document, fc.nat(), (sections, cut) => {
        const saved = sections.join("");
        expect(mask(saved.replace(/^(?=.)/gm, "# "))).not.toContain("Z");
        expect(mask(saved.slice(0, cut % saved.length))).not.toContain("Z");
        expect(mask(`\tbroken: [\n${saved}`)).not.toContain("Z");
      }),
      { numRuns: 100 },
    );
  });

  test("wherever a mask is pasted, its secret is refused or masked again", () => {
    fc.assert(
      fc.property(document, fc.nat(), (sections, at) => {
        const result = edit(sections.join(""), (text) => {
          const offset = at % text.length;
          return text.slice(0, offset) + firstMask(text) + text.slice(offset);
        });
        expect(mask(result.text ?? "") + JSON.stringify(result.faults)).not.toContain("Z");
      }),
      { numRuns: 100 },
    );
  });
});
