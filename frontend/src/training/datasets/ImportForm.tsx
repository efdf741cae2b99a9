import { FileInput, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";

import { http } from "@/core/api/client";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { useUploadMutation } from "@/core/uploads/uploadMutation";
import { UploadProgress } from "@/core/uploads/UploadProgress";

export function openImportForm() {
  openDialog("Import a dataset", (close) => <ImportForm onSaved={close} />, {
    closeOnClickOutside: false,
  });
}

function ImportForm({ onSaved }: { onSaved: () => void }) {
  const [zip, setZip] = useState<File | null>(null);
  const [model, setModel] = useState<File | null>(null);
  const [name, setName] = useInputState("");
  const sending = useUploadMutation(
    ([upload_id, landmark_model_upload_id]) =>
      http.POST("/api/v1/datasets", {
        body: { name, origin: { kind: "upload", upload_id: upload_id!, landmark_model_upload_id } },
      }),
    onSaved,
  );
  return (
    <Form
      submitLabel="Import"
      request={sending.request}
      disabled={!zip}
      onSubmit={() => sending.request.mutate([zip, model].filter((file) => file !== null))}
    >
      <FileInput
        label="Zip of pictures and labels"
        description="YOLO, COCO, masks, or EgoHands as published. Pictures alone serve as backgrounds without hands."
        placeholder="Choose a zip"
        accept=".zip"
        required
        value={zip}
        onChange={(file) => {
          setZip(file);
          if (file && !name) setName(file.name.replace(/\.zip$/i, ""));
        }}
      />
      <TextInput label="Name" required value={name} onChange={setName} />
      <FileInput
        label="Landmark model"
        description="Optional. An ONNX or TFLite file that finds the joints of hands that have only a box, so that they can wear 3D gloves."
        placeholder="None"
        accept=".onnx,.tflite"
        clearable
        clearButtonProps={{ "aria-label": "Remove the landmark model" }}
        value={model}
        onChange={setModel}
      />
      <Text size="sm" c="dimmed">
        Import only pictures that you may train on. Erasing a subject does not look inside datasets.
      </Text>
      <UploadProgress {...sending} />
    </Form>
  );
}
