import { Button, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { RefinementOutput } from "@/core/api/schema";
import { isLive } from "@/core/jobs/states";
import { confirm, openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";

const CANCELLING = {
  title: "Cancel this refinement?",
  consequence: "It stops at once. The cycles that are done stay, and you can still activate one.",
  action: "Cancel refinement",
  destructive: true,
};

export function Controls({ refinement }: { refinement: RefinementOutput }) {
  const { id, state, pausing } = refinement;
  const pause = api.useMutation("post", "/api/v1/refinements/{refinement_id}/pause");
  const resume = api.useMutation("post", "/api/v1/refinements/{refinement_id}/resume");
  const cancel = api.useMutation("post", "/api/v1/refinements/{refinement_id}/cancel");
  const thisOne = { params: { path: { refinement_id: id } } };

  if (state === "done") {
    const ask = () =>
      openDialog("Continue this refinement", (close) => <MoreForm id={id} onStarted={close} />);
    return (
      <Button variant="default" onClick={ask}>
        Run more cycles
      </Button>
    );
  }
  // A cycle that failed or was cancelled offers to go on beside its own explanation.
  if (!isLive(refinement) && state !== "paused") return null;
  const toggle = pausing ? resume : pause;
  return (
    <>
      <Button variant="default" loading={toggle.isPending} onClick={() => toggle.mutate(thisOne)}>
        {pausing ? "Resume" : "Pause"}
      </Button>
      <Button variant="default" onClick={() => confirm(CANCELLING, () => cancel.mutate(thisOne))}>
        Cancel
      </Button>
    </>
  );
}

function MoreForm({ id, onStarted }: { id: string; onStarted: () => void }) {
  const [cycles, setCycles] = useInputState("2");
  const more = api.useMutation("post", "/api/v1/refinements/{refinement_id}/cycles", {
    ...IN_FORM,
    onSuccess: onStarted,
  });
  return (
    <Form
      submitLabel="Continue"
      request={more}
      onSubmit={() =>
        more.mutate({ params: { path: { refinement_id: id } }, body: { cycles: Number(cycles) } })
      }
    >
      <TextInput
        label="More cycles"
        description="The best cycle is kept, so more cannot make the result worse on the check."
        type="number"
        min={1}
        max={50}
        required
        data-autofocus
        value={cycles}
        onChange={setCycles}
      />
    </Form>
  );
}
