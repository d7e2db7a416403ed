export { loadFile, saveAttachment } from "./files/attachments.ts";
export { memoryFolder } from "./files/audience.ts";
export { fileVersion, listWorkspace, readWorkspaceFile, writeWorkspaceFile } from "./files/browse.ts";
export { fileTools } from "./files/index.ts";
export { clipResult } from "./files/large-results.ts";
export type { FileContext } from "./files/locate.ts";
export { imagePart, mediaTypeOf } from "./files/media.ts";
export { type PromptFile, PromptFiles } from "./files/prompt-files.ts";
export { isToolAllowed, listsTool } from "./policy.ts";
