// Serves the configuration and its history on the admin socket.
import { ConfigEditor, type Env, FILE_ACTOR, type LiveConfig } from "@switchyard/config";
import type { Logger, MethodHandlers } from "@switchyard/protocol";

export interface ConfigFeatureOptions {
  home: string;
  env: Env;
  live: LiveConfig;
  log: Logger;
  /** For versions that are saved on disk. The dispatcher audits the requests. */
  audit: (entry: { actor: string; action: string; detail: string }) => Promise<void>;
}

type ConfigMethod =
  | "config.get"
  | "config.validate"
  | "config.apply"
  | "config.history"
  | "config.revision"
  | "config.rollback"
  | "secrets.set";

export function configFeature({ audit, log, ...options }: ConfigFeatureOptions): MethodHandlers<ConfigMethod> {
  const editor = new ConfigEditor({
    ...options,
    onSavedOnDisk: (id) => audit({ actor: FILE_ACTOR, action: "config.saved", detail: JSON.stringify({ id }) }),
    onSecretsSavedOnDisk() {
      audit({ actor: FILE_ACTOR, action: "secrets.saved", detail: "" }).catch((error: unknown) =>
        log.error({ err: error }, "A save of the secrets could not be audited"),
      );
    },
  });
  return {
    "config.get": () => editor.get(),
    "config.validate": ({ text }) => editor.validate(text),
    "config.apply": ({ text, baseVersion }, actor) => editor.apply(text, baseVersion, actor),
    "config.history": (page) => editor.history(page),
    "config.revision": ({ id }) => ({ text: editor.revision(id) }),
    "config.rollback": ({ id, baseVersion }, actor) => editor.rollback(id, baseVersion, actor),
    "secrets.set": ({ values }) => editor.setSecrets(values),
  };
}
