import { Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";

import { NEW_BOX } from "@/core/frames/boxes";
import { Shortcuts } from "@/core/replay/Shortcuts";

import { type Drawing, type Tool, TOOLS } from "./drawing";

const KEYS = {
  Tab: "choose a shape",
  Arrows: "move it",
  "Shift + arrows": "resize it, or move a line’s end finely",
  Delete: "remove it",
};

interface Props {
  tool: Tool;
  onTool: (tool: Tool) => void;
  drawing: Drawing;
  onAdd: (drawing: Drawing) => void;
  onRemove: (drawing: Drawing) => void;
}

export function Tools({ tool, onTool, drawing, onAdd, onRemove }: Props) {
  const { blackouts, area, line } = drawing;
  const fresh: Record<Tool, Partial<Drawing>> = {
    blackout: { blackouts: [...blackouts, NEW_BOX] },
    area: { area: [0.2, 0.2, 0.8, 0.8] },
    line: {
      line: [
        [0.35, 0.7],
        [0.65, 0.7],
      ],
    },
  };
  const remove = (label: string, part: Partial<Drawing>) => (
    <Button
      key={label}
      size="compact-sm"
      variant="subtle"
      onClick={() => onRemove({ ...drawing, ...part })}
    >
      Remove {label}
    </Button>
  );
  return (
    <Stack gap="xs">
      <SegmentedControl
        aria-label="What to draw"
        size="xs"
        data={Object.entries(TOOLS).map(([value, { label }]) => ({ value, label }))}
        value={tool}
        onChange={(value) => onTool(value as Tool)}
      />
      <Text size="sm">{TOOLS[tool].hint}</Text>
      <Group gap={4}>
        <Button
          size="compact-sm"
          variant="default"
          disabled={tool !== "blackout" && drawing[tool] !== null}
          onClick={() => onAdd({ ...drawing, ...fresh[tool] })}
        >
          {TOOLS[tool].add}
        </Button>
        {blackouts.map((_, place) =>
          remove(`region ${place + 1}`, { blackouts: blackouts.filter((_, i) => i !== place) }),
        )}
        {area && remove("the area", { area: null })}
        {line && remove("the line", { line: null })}
      </Group>
      <Shortcuts keys={KEYS} />
    </Stack>
  );
}
