import { TextInput } from "@mantine/core";
import { clamp } from "@mantine/hooks";
import { useState } from "react";

interface Props {
  label: string;
  value: number | null;
  min: number;
  max: number;
  onCommit: (value: number) => void;
}

/** A number that counts on Enter or on leaving the field, and not while it is half typed. */
export function NumberField({ label, value, min, max, onCommit }: Props) {
  const [typed, setTyped] = useState<string>();
  function commit() {
    const number = typed ? clamp(Number(typed), min, max) : NaN;
    if (!Number.isNaN(number) && number !== value) onCommit(number);
    setTyped(undefined);
  }
  return (
    <TextInput
      type="number"
      step="any"
      size="xs"
      w={84}
      aria-label={label}
      value={typed ?? value ?? ""}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => key === "Enter" && commit()}
    />
  );
}
