import { useSetState } from "@mantine/hooks";

import { BOTH_HANDS } from "./hands";

export const HEAT = {
  none: { label: "No heat map", hands: [] },
  both: { label: "Heat: both hands", hands: BOTH_HANDS },
  dominant: { label: "Heat: dominant", hands: ["dominant"] },
  non_dominant: { label: "Heat: non-dominant", hands: ["non_dominant"] },
} as const;

/** What the player draws, and what it shows beside the video. */
export interface View {
  boxes: boolean;
  trails: boolean;
  heat: keyof typeof HEAT;
  example: boolean;
  cameras: boolean;
  glove: boolean;
  sound: boolean;
}

export function useView() {
  return useSetState<View>({
    boxes: true,
    trails: true,
    heat: "none",
    example: false,
    cameras: true,
    glove: true,
    sound: false,
  });
}

export function nextOf<Item>(items: readonly Item[], item: Item) {
  return items[(items.indexOf(item) + 1) % items.length]!;
}
