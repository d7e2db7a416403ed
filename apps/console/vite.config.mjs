import { defineConfig } from "vite";

export default defineConfig({
  // The gateway puts a fresh nonce in place of this text.
  html: { cspNonce: "__CSP_NONCE__" },
  logLevel: "warn",
  build: {
    // The content security policy allows no fonts in data: addresses.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    // "use client" means something only to a server that renders React.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
