// An entry of its own, so that a running gateway loads none of it.
export { copyStoreToPostgres } from "./copy-store.ts";
export { type Backup, createBackup } from "./create.ts";
export { BackupError, type Progress } from "./format.ts";
export { type Restored, restoreBackup } from "./restore.ts";
export { type Verified, verifyBackup } from "./verify.ts";
