/** Filled in by the build, from the root package.json. */
declare const SWITCHYARD_VERSION: string;

export const version: string = SWITCHYARD_VERSION;
