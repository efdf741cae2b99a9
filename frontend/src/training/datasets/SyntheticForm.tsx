import { NativeSelect, NumberInput, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { namedOptions } from "@/core/ui/options";

import { useReadyDatasets } from "./queries";

export function openSyntheticForm() {
  openDialog("Draw synthetic hands", (close) => <SyntheticForm onSaved={close} />);
}

function SyntheticForm({ onSaved }: { onSaved: () => void }) {
  const [name, setName] = useInputState("Synthetic hands");
  const [count, setCount] = useState<string | number>(2000);
  const [backgroundsId, setBackgroundsId] = useInputState("");
  const backgrounds = useReadyDatasets().filter(({ summary }) => !summary?.boxes);
  const create = api.useMutation("post", "/api/v1/datasets", { ...IN_FORM, onSuccess: onSaved });
  const origin = { count: Number(count), backgrounds_id: backgroundsId || null };
  return (
    <Form
      submitLabel="Draw"
      request={create}
      onSubmit={() => create.mutate({ body: { name, origin: { kind: "synthetic", ...origin } } })}
    >
      <TextInput label="Name" required data-autofocus value={name} onChange={setName} />
      <NumberInput
        label="Pictures"
        required
        hideControls
        min={1}
        allowDecimal={false}
        value={count}
        onChange={setCount}
      />
      <NativeSelect
        label="Backgrounds"
        description="Photographs without hands teach more than shapes. Import them as a dataset first."
        data={[{ value: "", label: "Random shapes" }, ...namedOptions(backgrounds)]}
        value={backgroundsId}
        onChange={setBackgroundsId}
      />
    </Form>
  );
}
