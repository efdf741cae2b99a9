import { Group, Kbd } from "@mantine/core";

export function Shortcuts({ keys }: { keys: Record<string, string> }) {
  return (
    <Group gap="6px 14px" fz="xs" visibleFrom="md" role="group" aria-label="Keyboard shortcuts">
      {Object.entries(keys).map(([key, action]) => (
        <span key={key}>
          <Kbd size="sm">{key}</Kbd> {action}
        </span>
      ))}
    </Group>
  );
}
