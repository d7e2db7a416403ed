import { expect, test } from "vitest";
import { MAX_IMAGE_BYTES } from "../files/media.ts";
import { outputOf } from "./output.ts";

const png = (size: number) => Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex")], size).toString("base64");
const image = (data: string) => ({ type: "image", mimeType: "image/jpeg", data });

test("an image gets its true type, and what a model cannot take is named", () => {
  const binary = { type: "resource", resource: { uri: "file:a.zip", blob: "AAAA" } };
  const audio = { type: "audio", mimeType: "audio/wav", data: "AAAA" };
  const [words, ...images] = outputOf({ content: [image(png(16)), image(png(MAX_IMAGE_BYTES + 1)), binary, audio] });

  expect(images).toMatchObject([{ mediaType: "image/png" }]);
  expect(words.text).toMatch(/image is left out.*3\.5 MB.*\n.*a\.zip is left out.*\n.*Audio/);
});

test("only eight images pass", () => {
  const [words, ...images] = outputOf({ content: Array.from({ length: 9 }, () => image(png(16))) });
  expect([words.text, images.length]).toEqual(["[Only the first 8 of 9 images are shown.]", 8]);
});

test("structured content that is too deep to write out is left out", () => {
  const structuredContent = { a: JSON.parse("[".repeat(20_000) + "]".repeat(20_000)) };
  expect(outputOf({ content: [], structuredContent })).toEqual([
    { type: "text", text: expect.stringContaining("100 levels") },
  ]);
});
