// Stands in for cosmiconfig, with which Graphile Worker would find and run a settings file in the current folder.
exports.cosmiconfigSync = () => ({ search: () => null });
