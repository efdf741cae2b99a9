import { NativeSelect, type NativeSelectProps } from "@mantine/core";

import { namedOptions } from "@/core/ui/options";

import { useTasks } from "./queries";

/** `none` names the choice of no task. */
export function TaskSelect({ none, ...props }: NativeSelectProps & { none: string }) {
  const tasks = namedOptions(useTasks().data);
  return <NativeSelect label="Task" data={[{ value: "", label: none }, ...tasks]} {...props} />;
}
