import * as z from "zod";
import { section } from "./fields.ts";

export const coordinatorSchema = section({
  maxPlans: z.int().min(1).max(50).describe("The most plans for one goal, refused ones included. Default 8."),
  maxRefusals: z.int().min(1).describe("Refused plans in a row before a person is asked. Default 3."),
  maxStalls: z.int().min(1).describe("Plans in a row that finish nothing new before a person is asked. Default 2."),
  reviewAboveSteps: z.int().min(0).describe("A plan with more steps waits for a person. Default 10."),
  minConfidence: z.number().min(0).max(1).describe("A plan with less waits for a person. Default 0.7."),
});
