import type { CameraView } from "@/core/api/schema";
import type { Box, Point } from "@/core/frames/boxes";

export type Line = [Point, Point];

/** What is drawn on the reference frame, in shares of the picture. */
export interface Drawing {
  blackouts: Box[];
  area: Box | null;
  line: Line | null;
}

export const TOOLS = {
  blackout: {
    label: "Black out",
    hint: "Drag over faces, badges and screens. Allow for people moving about.",
    add: "Add a region",
  },
  area: {
    label: "Working area",
    hint: "Drag around where the hands work. Everything outside is blurred.",
    add: "Add the area",
  },
  line: {
    label: "Known length",
    hint: "Drag along something that you have measured, close to where the hands work.",
    add: "Add the line",
  },
};
export type Tool = keyof typeof TOOLS;

export function drawingOf({ masks, known_length }: CameraView): Drawing {
  return {
    blackouts: masks.blackouts,
    area: masks.working_area,
    line: known_length && [known_length.start, known_length.end],
  };
}

export const isBlank = ({ blackouts, area, line }: Drawing) => !blackouts.length && !area && !line;
