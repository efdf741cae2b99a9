import { Paper } from "@mantine/core";
import { IconHandStop } from "@tabler/icons-react";

import { api, WHOLE_LIST } from "@/api/client";
import type { DeviceStatus } from "@/api/schema";
import { DataTable } from "@/ui/DataTable";
import { confirm } from "@/ui/dialogs";
import { EmptyState } from "@/ui/EmptyState";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { RowButton } from "@/ui/RowButton";

export default function DevicesPage() {
  const devices = api.useQuery("get", "/api/v1/devices", WHOLE_LIST, {
    select: ({ items }) => items.filter(({ built_in }) => !built_in),
  });
  const deletion = api.useMutation("delete", "/api/v1/devices/{device_id}");
  function askToDelete({ id, name }: DeviceStatus) {
    confirm(
      {
        title: `Delete ${name}?`,
        consequence:
          "It is no longer offered for new files. Files that it has read stay as they are.",
        action: "Delete device",
        destructive: true,
      },
      () => deletion.mutate({ params: { path: { device_id: id } } }),
    );
  }
  return (
    <Page title="Glove devices" lead="Your saved answers on how to read each glove's files.">
      <Paper withBorder p="xs">
        <Loaded query={devices}>
          {(saved) =>
            saved.length ? (
              <DataTable
                label="Saved devices"
                rows={saved}
                rowKey={({ id }) => id}
                columns={[
                  { title: "Device", cell: ({ name }) => <b>{name}</b> },
                  { title: "Columns", cell: ({ reading }) => reading.columns.length },
                  {
                    cell: (device) => (
                      <RowButton of={device.name} color="red" onClick={() => askToDelete(device)}>
                        Delete
                      </RowButton>
                    ),
                  },
                ]}
              />
            ) : (
              <EmptyState icon={IconHandStop} title="No saved devices">
                When a glove file leaves something unclear, your answer is saved here for the next
                one.
              </EmptyState>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
