/** Hands over better-sqlite3's native classes as soon as the process loads them. */
exports.onLoad = (use) => {
  const dlopen = process.dlopen.bind(process);
  process.dlopen = (addon, ...rest) => {
    dlopen(addon, ...rest);
    if (addon.exports.Statement) use(addon.exports);
  };
};
