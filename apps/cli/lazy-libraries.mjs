// When it splits code, esbuild gives `await import("a-commonjs-library")` a default export and no named ones, although
// the types and Node itself promise them. A static import does get them, so this plugin puts one in between.
const NAMESPACE = "lazy-library";
const EXTENSION = ".mjs";

export const lazyLibraries = {
  name: NAMESPACE,
  setup(build) {
    build.onResolve({ filter: /^[\w@]/ }, ({ kind, path, importer, resolveDir }) => {
      const isOurImport = kind === "dynamic-import" && !importer.includes("node_modules");
      if (!isOurImport || path.startsWith("node:") || build.initialOptions.external?.includes(path)) return undefined;
      // The extension asks for Node's rules about what `default` is.
      return { namespace: NAMESPACE, path: path + EXTENSION, pluginData: resolveDir };
    });

    // `import()` resolves to whatever a module's `then` passes on: here, the library with all its names.
    build.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path, pluginData }) => ({
      resolveDir: pluginData,
      contents: `import * as library from ${JSON.stringify(path.slice(0, -EXTENSION.length))};
        export const then = (resolve) => resolve(library);`,
    }));
  },
};
