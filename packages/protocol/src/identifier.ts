import * as z from "zod";

const MAX_IDENTIFIER_CHARS = 2000;

/** An id, name, key or token that a caller gives. */
export const identifier = z.string().max(MAX_IDENTIFIER_CHARS);
