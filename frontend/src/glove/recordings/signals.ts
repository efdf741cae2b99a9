import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import { http } from "@/core/api/client";
import type { SignalWindow } from "@/core/api/schema";
import type { Span } from "@/core/replay/zoom";
import { STEADY } from "@/core/ui/paging";

export function useSignals(recordingId: string, analysisId: string, { start_s, end_s }: Span) {
  const [from] = useDebouncedValue(start_s, 150);
  const [to] = useDebouncedValue(end_s, 150);
  return useQuery({
    queryKey: ["signals", analysisId, from, to],
    queryFn: async () =>
      (
        await http.GET("/api/v1/recordings/{recording_id}/signals", {
          params: { path: { recording_id: recordingId }, query: { start_s: from, end_s: to } },
        })
      ).data,
    enabled: from < to,
    staleTime: "static",
    ...STEADY,
  });
}

/** The hand's speed, then the named sensors. */
export function lanesOf(signals: SignalWindow | undefined, channels: string[]) {
  const valuesOf = (name: string) =>
    signals?.values[signals.channels.findIndex((each) => each.name === name)];
  return [
    { name: "Hand speed", values: signals?.activity },
    ...channels.map((name) => ({ name, values: valuesOf(name) })),
  ];
}
