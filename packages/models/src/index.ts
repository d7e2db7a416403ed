export * from "./call.ts";
export { describeModel } from "./catalogue.ts";
export { createModels } from "./models.ts";
export { dearestPrice, estimateInput } from "./usage.ts";
