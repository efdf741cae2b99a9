import { NativeSelect, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { openDialog } from "@/ui/dialogs";
import { Loaded } from "@/ui/Loaded";
import { namedOptions } from "@/ui/options";

import { DeviceForm } from "./DeviceForm";
import { type PreviewSource, savedDevicesFor, useDevices } from "./previews";

interface Props {
  source: PreviewSource;
  deviceId: string | null;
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

function ReadingDialog({ source, deviceId: firstChoice, onChosen }: Props) {
  const [deviceId, setDeviceId] = useState(firstChoice);
  const devices = useDevices();
  const preview = useQuery(source(deviceId));
  const matching = preview.data ? savedDevicesFor(preview.data, devices) : [];
  const offered = devices.map((device) =>
    matching.includes(device) ? { ...device, name: `${device.name} (same columns)` } : device,
  );
  return (
    <Stack>
      <NativeSelect
        label="Read as"
        data={[{ value: "", label: "Whatever the file's header says" }, ...namedOptions(offered)]}
        value={deviceId ?? ""}
        onChange={(event) => setDeviceId(event.target.value || null)}
      />
      <Loaded query={preview}>
        {(reading) => (
          <DeviceForm
            key={deviceId}
            preview={reading}
            onAccepted={() => onChosen(deviceId)}
            onSaved={onChosen}
          />
        )}
      </Loaded>
    </Stack>
  );
}
