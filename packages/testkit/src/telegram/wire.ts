// The Bot API's forms, as far as the stand-in needs them.

export type Params = Record<string, unknown>;

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export interface ApiError {
  code: number;
  description: string;
  /** Such as `{ retry_after: 30 }`. */
  parameters?: Params;
}

export class ApiRefusal extends Error {
  readonly error: ApiError;

  constructor(error: ApiError) {
    super(error.description);
    this.error = error;
  }
}

export function badRequest(cause: string): ApiRefusal {
  return new ApiRefusal({ code: 400, description: `Bad Request: ${cause}` });
}

export function conflict(cause: string): ApiRefusal {
  return new ApiRefusal({ code: 409, description: `Conflict: ${cause}` });
}

export function unixTime(): number {
  return Math.floor(Date.now() / 1000);
}
