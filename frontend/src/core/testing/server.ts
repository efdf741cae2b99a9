/** Stands in for the server, behind `fetch`. Routes are as "POST /sessions/s1/comments". */

type Handler = (body: never, request: Request) => unknown;

let handlers: Record<string, Handler> = {};

/** What was asked, in order. */
export const requests: { route: string; body: unknown; headers: Headers }[] = [];

export const bodiesSentTo = (wanted: string) =>
  requests.filter(({ route }) => route === wanted).map(({ body }) => body);

export const refusal = (status: number, detail: string) =>
  Response.json({ status, detail }, { status });

/** A handler gives JSON or a `Response`, and throws for a lost connection. */
export function serve(more: Record<string, Handler>) {
  Object.assign(handlers, more);
}

export function resetServer() {
  handlers = {};
  requests.length = 0;
}

export async function answer(request: Request) {
  const route = `${request.method} ${new URL(request.url).pathname.replace("/api/v1", "")}`;
  const isJson = request.headers.get("Content-Type") === "application/json";
  const body: unknown = isJson ? await request.json() : undefined;
  requests.push({ route, body, headers: request.headers });
  const reply = await (handlers[route] ?? (() => refusal(404, route)))(body as never, request);
  return reply instanceof Response ? reply : Response.json(reply);
}

/** A reply that the test gives when it chooses. */
export function delayed<Value>() {
  let give!: (value: Value) => void;
  const reply = new Promise<Value>((resolve) => (give = resolve));
  return { reply, give };
}
