export const MAX_CALLS = 500;
export const MAX_CALLS_AT_ONCE = 8;
/** For a call's arguments as JSON, and for its result. */
export const MAX_MESSAGE_CHARS = 1_000_000;
export const MAX_HEAP_MB = 256;
/** Buffers lie outside the heap, and so does much of Node itself. */
export const MAX_MEMORY_MB = 1024;
