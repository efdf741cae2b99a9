import type { Problem } from "./schema";

export type Failure = Pick<Problem, "status" | "detail">;

export class ProblemError extends Error implements Failure {
  constructor(
    readonly status: number,
    readonly detail: string,
  ) {
    super(detail);
  }

  static fromReply(status: number, body: string) {
    try {
      return new ProblemError(status, (JSON.parse(body) as Problem).detail);
    } catch {
      // A proxy in front of the server answers with a page of its own.
      return new ProblemError(status, `The server answered with error ${status}. Try again.`);
    }
  }

  static unreachable() {
    return new ProblemError(0, "The server cannot be reached. Check the connection and try again.");
  }
}
