import type { Problem } from "./schema";

export type Failure = Pick<Problem, "status" | "detail">;

function detailOf(body: string) {
  try {
    return (JSON.parse(body) as Partial<Problem>).detail;
  } catch {
    return undefined;
  }
}

export class ProblemError extends Error implements Failure {
  constructor(
    readonly status: number,
    readonly detail: string,
  ) {
    super(detail);
  }

  static fromReply(status: number, body: string) {
    // A proxy in front of the server answers with a page, or JSON, of its own.
    const detail = detailOf(body) || `The server answered with error ${status}. Try again.`;
    return new ProblemError(status, detail);
  }

  static unreachable() {
    return new ProblemError(0, "The server cannot be reached. Check the connection and try again.");
  }
}
