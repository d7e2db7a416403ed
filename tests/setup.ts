import fc from "fast-check";

fc.configureGlobal({
  // Property tests are repeatable. Set PROPERTY_SEED to explore other cases.
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  // Otherwise a list has about ten items at most, whatever its `maxLength` says.
  defaultSizeToMaxWhenMaxSpecified: true,
});
