import { useMutation } from "@tanstack/react-query";

import { IN_FORM } from "@/core/api/cache";
import { http } from "@/core/api/client";
import type { DeviceColumnOutput as Column, DeviceOutput, DeviceStatus } from "@/core/api/schema";
import { useEditor } from "@/core/ui/editing";
import { useUnsaved } from "@/core/ui/unsaved";

export type DeviceValues = ReturnType<typeof valuesOf>;

function valuesOf(name: string, reading: DeviceOutput) {
  const { columns, time_unit, rate_hz, one_repetition_per_file } = reading;
  return {
    name,
    columns,
    time_unit: time_unit ?? ("" as const),
    rate: String(rate_hz ?? ""),
    one_repetition_per_file,
  };
}

export function readingOf(values: DeviceValues): DeviceOutput {
  const { columns, time_unit, rate, one_repetition_per_file } = values;
  const rate_hz = rate ? Number(rate) : null;
  return { version: 1, columns, time_unit: time_unit || null, rate_hz, one_repetition_per_file };
}

interface Start {
  /** The saved device to change. Without one, a new device is made from `reading`. */
  saved?: DeviceStatus;
  reading: DeviceOutput;
  /** Changes that the form opens with. */
  propose?: (columns: Column[]) => Column[];
  onSaved: (deviceId: string) => void;
}

export function useDeviceEditor({ saved, reading, propose, onSaved }: Start) {
  const params = { path: { device_id: saved?.id ?? "" } };
  const { form, save, isChanged, markSaved } = useEditor({
    opened: saved,
    valuesOf: (row) => valuesOf(row?.name ?? "", row?.reading ?? reading),
    propose: (values) => ({ ...values, columns: propose?.(values.columns) ?? values.columns }),
    readAgain: async () => (await http.GET("/api/v1/devices/{device_id}", { params })).data,
  });
  useUnsaved("device", isChanged);
  const saving = useMutation({
    ...IN_FORM,
    async mutationFn({ asNew }: { asNew: boolean }) {
      const body = { name: form.values.name, reading: readingOf(form.values) };
      if (saved && !asNew) {
        await save(({ revision }) =>
          http.PUT("/api/v1/devices/{device_id}", { params, body: { ...body, revision } }),
        );
        return saved.id;
      }
      const { data } = await http.POST("/api/v1/devices", { body });
      markSaved();
      return data!.id;
    },
    onSuccess: (id) => onSaved(id),
  });
  return { form, saving };
}
