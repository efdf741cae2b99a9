import { useState } from "react";

/** The value, or the last that the same `owner` had while its successor is on its way. */
export function usePreviousData<Value>(value: Value | null | undefined, owner: string) {
  const [held, hold] = useState({ value, owner });
  if (value && value !== held.value) hold({ value, owner });
  return value ?? (held.owner === owner ? held.value : null) ?? undefined;
}
