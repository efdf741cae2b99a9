import { NativeSelect, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { DeviceStatus } from "@/core/api/schema";
import { openDialog } from "@/core/ui/dialogs";
import { Loaded } from "@/core/ui/Loaded";
import { namedOptions } from "@/core/ui/options";
import { unlessUnsaved } from "@/core/ui/unsaved";

import { DeviceForm } from "./DeviceForm";
import { type PreviewSource, useDevicesQuery } from "./previews";

interface Props {
  source: PreviewSource;
  deviceId: string | null;
  /** Sensors that the form opens with ignored. */
  ignoring?: string[];
  /** The header's reading cannot be chosen without saving it as a device. */
  needsDevice?: boolean;
  onChosen: (deviceId: string | null) => void;
}

export function openReadingDialog(fileName: string, { onChosen, ...props }: Props) {
  openDialog(
    `How to read ${fileName}`,
    (close) => (
      <ReadingDialog
        {...props}
        onChosen={(deviceId) => {
          close();
          onChosen(deviceId);
        }}
      />
    ),
    { size: 920, closeOnClickOutside: false },
  );
}

function ReadingDialog(props: Props) {
  return (
    <Loaded query={useDevicesQuery()}>
      {({ items }) => <Choice {...props} devices={items} />}
    </Loaded>
  );
}

function Choice(props: Props & { devices: DeviceStatus[] }) {
  const { source, devices, ignoring = [], needsDevice, onChosen } = props;
  const [deviceId, setDeviceId] = useState(props.deviceId);
  const preview = useQuery(source(deviceId));
  const header = needsDevice ? "A new device" : "Whatever the file's header says";
  return (
    <Stack>
      <NativeSelect
        label="Read as"
        data={[{ value: "", label: header }, ...namedOptions(devices)]}
        value={deviceId ?? ""}
        onChange={({ target: { value } }) =>
          unlessUnsaved(() => setDeviceId(value || null), ["device"])
        }
      />
      <Loaded query={preview}>
        {(reading) => (
          <DeviceForm
            key={deviceId}
            preview={reading}
            saved={devices.find(({ id, built_in }) => id === deviceId && !built_in)}
            ignoring={ignoring}
            onAccepted={deviceId || !needsDevice ? () => onChosen(deviceId) : undefined}
            onSaved={onChosen}
          />
        )}
      </Loaded>
    </Stack>
  );
}
