import { Checkbox, List, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import type { DeviceStatus, ReadingPreview } from "@/core/api/schema";
import { same } from "@/core/ui/editing";
import { Form } from "@/core/ui/Form";
import { Notice } from "@/core/ui/Notice";

import { DeviceFields } from "./DeviceFields";
import { readingOf, useDeviceEditor } from "./editor";
import { withIgnored, withProposals } from "./sensors";

interface Props {
  preview: ReadingPreview;
  /** The saved device that gave this preview. Answers then change it. */
  saved?: DeviceStatus;
  ignoring: string[];
  /** The reading needed neither an answer nor a correction. Without this, it must be saved. */
  onAccepted?: () => void;
  onSaved: (deviceId: string) => void;
}

/** The answers about one file, kept as a device. */
export function DeviceForm({ preview, saved, ignoring, onAccepted, onSaved }: Props) {
  const { questions, warnings } = preview;
  const reading = saved?.reading ?? preview.device;
  const { form, saving } = useDeviceEditor({
    saved,
    reading,
    propose: (columns) => withIgnored(withProposals(columns, questions), ignoring),
    onSaved,
  });
  const [asNew, setAsNew] = useInputState(false);
  const settled = !questions.length && same(readingOf(form.values), reading);
  const accept = settled ? onAccepted : undefined;

  return (
    <Form
      submitLabel={accept ? "Use this reading" : "Save device and use it"}
      request={saving}
      onSubmit={accept ?? (() => saving.mutate({ asNew }))}
    >
      {questions.length > 0 && (
        <Notice tone="warning">
          <List size="sm" listStyleType={questions.length > 1 ? undefined : "none"}>
            {questions.map(({ message }) => (
              <List.Item key={message}>{message}</List.Item>
            ))}
          </List>
        </Notice>
      )}
      {ignoring.length > 0 && (
        <Notice>
          Saving leaves {ignoring.join(", ")} out of every file that this device reads from now on.
          Once it is mended, edit the device again.
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      <DeviceFields form={form} preview={preview} />
      {!accept && saved && (
        <Checkbox
          label={`Save as a new device, and leave ${saved.name} as it is`}
          checked={asNew}
          onChange={setAsNew}
        />
      )}
      {!accept && (!saved || asNew) && (
        <TextInput
          label="Device name"
          description="Later files with the same columns are read this way, with no question."
          required
          {...form.getInputProps("name")}
        />
      )}
    </Form>
  );
}
