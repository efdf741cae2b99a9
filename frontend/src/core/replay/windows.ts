import { useQueries } from "@tanstack/react-query";

const WINDOW_S = 60;

export const windowAt = (time: number) => Math.floor(time / WINDOW_S);

interface Source<Data> {
  /** Names data that never changes, such as one analysis. */
  key: string[];
  duration: number;
  fetch: (span: { start_s: number; end_s: number }) => Promise<{ data?: Data }>;
}

/** One window of a long series. The next is fetched too, so that playing never waits for it. */
export function useWindow<Data>(window: number, { key, duration, fetch }: Source<Data>) {
  const last = Math.max(Math.ceil(duration / WINDOW_S) - 1, 0);
  const wanted = window < last ? [window, window + 1] : [last];
  const [current] = useQueries({
    queries: wanted.map((each) => ({
      queryKey: [...key, each],
      queryFn: async () =>
        (await fetch({ start_s: each * WINDOW_S, end_s: (each + 1) * WINDOW_S })).data ?? null,
      staleTime: "static" as const,
      gcTime: 60_000,
    })),
  });
  return current!;
}
