/** Edits of a recording's repetitions. Each keeps them in order, and free of overlap. */

import { clamp } from "@mantine/hooks";

import type { RepetitionOutput as Repetition } from "@/core/api/schema";

export type Edge = "start_s" | "end_s";

const SHORTEST_S = 0.1;

const lengthOf = ({ start_s, end_s }: Repetition) => end_s - start_s;
const rounded = (time: number) => Math.round(time * 100) / 100;

export function indexAt(all: Repetition[], time: number) {
  return all.findIndex(({ start_s, end_s }) => start_s <= time && time <= end_s);
}

/** The counted repetition of median length. */
export function typicalRepetition(all: Repetition[]) {
  const counted = all.filter(({ excluded }) => !excluded).sort((a, b) => lengthOf(a) - lengthOf(b));
  return counted[Math.floor(counted.length / 2)];
}

export function limitsOf(
  all: Repetition[],
  index: number,
  edge: Edge,
  duration: number,
): [number, number] {
  const { start_s, end_s } = all[index]!;
  return edge === "start_s"
    ? [all[index - 1]?.end_s ?? 0, Math.max(end_s - SHORTEST_S, start_s)]
    : [Math.min(start_s + SHORTEST_S, end_s), all[index + 1]?.start_s ?? duration];
}

export function moveEdge(
  all: Repetition[],
  index: number,
  edge: Edge,
  time: number,
  duration: number,
) {
  return all.with(index, {
    ...all[index]!,
    [edge]: clamp(rounded(time), ...limitsOf(all, index, edge, duration)),
  });
}

/** Splits at `time` if that is inside the repetition, and otherwise in its middle. */
export function split(all: Repetition[], index: number, time: number) {
  const whole = all[index]!;
  const inside = whole.start_s + SHORTEST_S < time && time < whole.end_s - SHORTEST_S;
  const cut = inside ? rounded(time) : whole.start_s + lengthOf(whole) / 2;
  return all.toSpliced(index, 1, { ...whole, end_s: cut }, { ...whole, start_s: cut });
}

export function mergeWithNext(all: Repetition[], index: number) {
  const [first, second] = [all[index]!, all[index + 1]!];
  return all.toSpliced(index, 2, {
    ...first,
    end_s: second.end_s,
    excluded: first.excluded && second.excluded,
  });
}

export function toggleExcluded(all: Repetition[], index: number) {
  return all.with(index, { ...all[index]!, excluded: !all[index]!.excluded });
}

/** A new repetition in the first rest from `time` on that has room, or null if none has. */
export function addFrom(all: Repetition[], time: number, duration: number) {
  const typical = typicalRepetition(all);
  for (let index = 0; index <= all.length; index++) {
    const start_s = Math.max(all[index - 1]?.end_s ?? 0, rounded(time));
    const end_s = Math.min(
      all[index]?.start_s ?? duration,
      start_s + (typical ? lengthOf(typical) : duration),
    );
    if (end_s - start_s >= SHORTEST_S) {
      return { index, repetitions: all.toSpliced(index, 0, { start_s, end_s, excluded: false }) };
    }
  }
  return null;
}
