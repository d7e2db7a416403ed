// Leaves out the parts of libraries that we never use, and that a bundler cannot know to be dead.
const NAMESPACE = "trimmed";

/** Each replaces the import `path` in files that match `importer`. */
const STAND_INS = [
  // Its messages in some fifty other languages are more than half of it.
  { importer: /[\\/]zod[\\/]/, path: /locales\/index\.js$/, code: "export {};" },
  // Graphile Worker would find and run a settings file in the current folder.
  {
    importer: /[\\/]graphile-worker[\\/]/,
    path: /^cosmiconfig$/,
    code: "exports.cosmiconfigSync = () => ({ search: () => null });",
  },
];

export const trimLibraries = {
  name: NAMESPACE,
  setup(build) {
    for (const [index, standIn] of STAND_INS.entries()) {
      build.onResolve({ filter: standIn.path }, ({ importer }) =>
        standIn.importer.test(importer) ? { namespace: NAMESPACE, path: String(index) } : undefined,
      );
    }
    build.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({ contents: STAND_INS[Number(path)].code }));
  },
};
