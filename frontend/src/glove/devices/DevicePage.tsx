import { Paper, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useNavigate } from "react-router";

import { api } from "@/core/api/client";
import type { DeviceStatus } from "@/core/api/schema";
import { MissingPage } from "@/core/shell/errorPages";
import { Form } from "@/core/ui/Form";
import { formatCount } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Page } from "@/core/ui/Page";
import { useRouteId } from "@/core/ui/urlParams";

import { DeviceFields } from "./DeviceFields";
import { useDeviceEditor } from "./editor";
import { Rereading } from "./Rereading";

export default function DevicePage() {
  const query = api.useQuery("get", "/api/v1/devices/{device_id}", {
    params: { path: { device_id: useRouteId() } },
  });
  if (query.isLoadingError && query.error.status === 404) return <MissingPage />;
  return <Loaded query={query}>{(device) => <Editor key={device.id} device={device} />}</Loaded>;
}

function Editor({ device }: { device: DeviceStatus }) {
  const navigate = useNavigate();
  const { name, built_in, reading, recordings } = device;
  const { form, saving } = useDeviceEditor({
    saved: built_in ? undefined : device,
    reading,
    onSaved(id) {
      notifications.show({ message: `${form.values.name} is saved.` });
      if (built_in) void navigate(`/devices/${id}`, { replace: true });
      scrollTo({ top: 0 });
    },
  });
  return (
    <Page
      title={name}
      back={{ to: "/devices", label: "Glove devices" }}
      lead={
        built_in
          ? "A built-in device cannot be changed, but a copy of it can."
          : `It reads ${formatCount(recordings.total, "recording")}, and every later file with the same columns.`
      }
    >
      <Rereading device={device} />
      <Paper withBorder p={{ base: "sm", sm: "lg" }}>
        <Form
          submitLabel={built_in ? "Save a copy" : "Save device"}
          request={saving}
          onSubmit={() => saving.mutate({ asNew: built_in })}
        >
          <TextInput label="Device name" required {...form.getInputProps("name")} />
          <DeviceFields form={form} />
        </Form>
      </Paper>
    </Page>
  );
}
