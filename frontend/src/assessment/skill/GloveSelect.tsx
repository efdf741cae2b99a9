import { NativeSelect } from "@mantine/core";

import type { GloveInUse } from "@/core/api/schema";
import { formatCount } from "@/core/ui/format";

interface Props {
  gloves: GloveInUse[];
  value: string | null;
  onChange: (layout: string) => void;
}

/** Shown only to a lab that has more than one kind of glove. */
export function GloveSelect({ gloves, value, onChange }: Props) {
  if (gloves.length < 2) return null;
  const options = gloves.map(({ layout, name, sessions }) => ({
    value: layout,
    label: `${name} (${formatCount(sessions, "session")})`,
  }));
  return (
    <NativeSelect
      label="Glove"
      data={options}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
