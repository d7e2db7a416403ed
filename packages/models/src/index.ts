export * from "./call.ts";
export { describeModel, type ModelFacts } from "./catalogue.ts";
export { createModels, type ModelsOptions } from "./models.ts";
export { dearestPrice, estimateInput } from "./usage.ts";
