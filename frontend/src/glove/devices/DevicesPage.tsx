import { Anchor, Button, FileButton, Paper } from "@mantine/core";
import { IconHandStop } from "@tabler/icons-react";
import { useRef } from "react";
import { Link, useNavigate } from "react-router";

import { api } from "@/core/api/client";
import type { DeviceStatus } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { confirm } from "@/core/ui/dialogs";
import { EmptyState } from "@/core/ui/EmptyState";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { RowButton } from "@/core/ui/RowButton";
import { Section } from "@/core/ui/Section";

import { previewOfFile, useDevices, useDevicesQuery } from "./previews";
import { openReadingDialog } from "./ReadingDialog";

export default function DevicesPage() {
  const builtIn = useDevices().filter(({ built_in }) => built_in);
  return (
    <Page
      title="Glove devices"
      lead="Say once how to read a glove or a tracker, and its later files need nothing."
      actions={<SetUpButton />}
    >
      <Paper withBorder p="xs">
        <Loaded query={useDevicesQuery()}>
          {({ items }) => <SavedDevices saved={items.filter(({ built_in }) => !built_in)} />}
        </Loaded>
      </Paper>
      <Section title="Built in" lead="Choose one when uploading, or open it to save a copy.">
        {builtIn.map((device) => (
          <DeviceLink key={device.id} {...device} />
        ))}
      </Section>
    </Page>
  );
}

function DeviceLink({ id, name }: DeviceStatus) {
  return (
    <Anchor component={Link} to={`/devices/${id}`} size="sm" fw={600} w="fit-content">
      {name}
    </Anchor>
  );
}

function SetUpButton() {
  const navigate = useNavigate();
  const forgetFile = useRef<() => void>(null);
  function ask(file: File | null) {
    if (!file) return;
    openReadingDialog(file.name, {
      source: previewOfFile(file),
      deviceId: null,
      needsDevice: true,
      onChosen: (id) => void navigate(`/devices/${id}`),
    });
    forgetFile.current?.();
  }
  return (
    <FileButton resetRef={forgetFile} onChange={ask}>
      {(props) => <Button {...props}>Set up from a file</Button>}
    </FileButton>
  );
}

function describeRecordings({ recordings: { total, outdated, fitting, failed } }: DeviceStatus) {
  const due = outdated + fitting + failed;
  return due ? `${total}, and ${due} to read again` : total;
}

function SavedDevices({ saved }: { saved: DeviceStatus[] }) {
  const deletion = api.useMutation("delete", "/api/v1/devices/{device_id}");
  function askToDelete({ id, name }: DeviceStatus) {
    confirm(
      {
        title: `Delete ${name}?`,
        consequence: "It no longer reads new files. Files that it has read stay as they are.",
        action: "Delete device",
        destructive: true,
      },
      () => deletion.mutate({ params: { path: { device_id: id } } }),
    );
  }
  if (!saved.length) {
    return (
      <EmptyState icon={IconHandStop} title="No saved devices">
        When a glove file leaves something unclear, your answer is saved here for the next one.
      </EmptyState>
    );
  }
  return (
    <DataTable
      label="Saved devices"
      rows={saved}
      rowKey={({ id }) => id}
      columns={[
        { title: "Device", cell: (device) => <DeviceLink {...device} /> },
        { title: "Columns", cell: ({ reading }) => reading.columns.length },
        { title: "Recordings", cell: describeRecordings },
        {
          cell: (device) => (
            <RowButton of={device.name} color="red" onClick={() => askToDelete(device)}>
              Delete
            </RowButton>
          ),
        },
      ]}
    />
  );
}
