import * as z from "zod";

export interface MethodDeclaration {
  summary: string;
  /** `admin` needs the admin token. So does `change`, which is also audited. */
  access: "read" | "admin" | "change";
  /** Parameters that are too large or too private for the audit trail. */
  unaudited?: readonly string[];
  params: z.ZodType;
  result: z.ZodType;
}

export type Declarations = Record<string, MethodDeclaration>;

export const limit = z.int().min(1).max(500).default(50);

/** For lists that come newest first. */
export const numberedPage = {
  limit,
  before: z.int().optional().describe("The id of the last item of the page before."),
};

/** For lists in a fixed order. */
export const offsetPage = { limit, offset: z.int().min(0).default(0) };

export const search = z.string().max(200).optional();

export const person = { channel: z.string(), accountId: z.string(), senderId: z.string(), senderName: z.string() };
