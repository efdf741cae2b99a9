import { Button, NativeSelect, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import type { PassMarkOutput } from "@/core/api/schema";
import { DataTable } from "@/core/ui/DataTable";
import { openDialog } from "@/core/ui/dialogs";
import { Form } from "@/core/ui/Form";
import { formatMoment } from "@/core/ui/format";
import { Loaded } from "@/core/ui/Loaded";
import { Notice } from "@/core/ui/Notice";
import { STEADY } from "@/core/ui/paging";
import { Section } from "@/core/ui/Section";

import { ContrastFigure } from "./ContrastFigure";
import { describeMark, measureTitle } from "./labels";

const METHODS = { contrasting_groups: "By contrasting groups", by_hand: "By hand" };

export function PassMarkSection({ taskId }: { taskId: string }) {
  const marks = api.useQuery("get", "/api/v1/tasks/{task_id}/pass-marks", {
    params: { path: { task_id: taskId } },
  });
  const inForce = marks.data?.items[0];
  const open = () =>
    openDialog(
      "Set the pass mark",
      (close) => <PassMarkForm taskId={taskId} inForce={inForce} onSaved={close} />,
      { size: "lg" },
    );
  return (
    <Section
      title="Pass mark"
      lead="A critical error fails an attempt whatever its figure."
      actions={
        <Button
          size="xs"
          variant={inForce ? "default" : "filled"}
          disabled={!marks.data}
          onClick={open}
        >
          {inForce ? "Change the pass mark" : "Set a pass mark"}
        </Button>
      }
    >
      <Loaded query={marks}>
        {({ items }) =>
          inForce ? (
            <>
              <Text fz="lg" fw={650}>
                {describeMark(inForce)}
              </Text>
              {inForce.evidence && (
                <ContrastFigure measure={inForce.measure} contrast={inForce.evidence} />
              )}
              <DataTable
                label="Versions of the pass mark"
                rows={items}
                rowKey={({ id }) => id}
                columns={[
                  {
                    title: "Version",
                    cell: (mark) => `${mark.version}${mark === inForce ? ", in force" : ""}`,
                  },
                  { title: "Mark", cell: describeMark },
                  { title: "Method", cell: ({ method }) => METHODS[method] },
                  {
                    title: "Set by",
                    cell: (mark) => `${mark.set_by.name}, ${formatMoment(mark.created_at)}`,
                  },
                ]}
              />
            </>
          ) : (
            <Text size="sm">Without a pass mark, nobody shows as ready on the dashboard.</Text>
          )
        }
      </Loaded>
    </Section>
  );
}

interface Props {
  taskId: string;
  inForce?: PassMarkOutput;
  onSaved: () => void;
}

function PassMarkForm({ taskId, inForce, onSaved }: Props) {
  const path = { task_id: taskId };
  const form = useForm({
    initialValues: {
      measure: inForce?.measure.key ?? "rating",
      method: "contrasting_groups",
      cutoff: "",
    },
  });
  const { measure, method, cutoff } = form.values;
  const byHand = method === "by_hand";
  const options = api.useQuery(
    "get",
    "/api/v1/tasks/{task_id}/pass-mark-options",
    { params: { path, query: { measure } } },
    STEADY,
  );
  const save = api.useMutation("post", "/api/v1/tasks/{task_id}/pass-marks", {
    ...IN_FORM,
    onSuccess: onSaved,
  });
  const body = {
    replaces_version: inForce?.version ?? 0,
    measure,
    cutoff: byHand ? Number(cutoff) : null,
  };
  return (
    <Loaded query={options}>
      {({ measures, contrast, reason }) => {
        const chosen = measures.find(({ key }) => key === measure);
        const offered = measures.map((each) => ({ value: each.key, label: measureTitle(each) }));
        return (
          <Form
            submitLabel="Save pass mark"
            request={save}
            disabled={!chosen || (!byHand && (!contrast || options.isPlaceholderData))}
            onSubmit={() => save.mutate({ params: { path }, body })}
          >
            <NativeSelect
              label="Figure to judge by"
              data={chosen ? offered : [{ value: measure, label: "Choose a figure" }, ...offered]}
              {...form.getInputProps("measure")}
            />
            <Radio.Group label="Method" {...form.getInputProps("method")}>
              <Stack gap="xs" mt={4}>
                <Radio
                  value="contrasting_groups"
                  label={METHODS.contrasting_groups}
                  description="Where your novices' curve crosses your experts'"
                />
                <Radio value="by_hand" label={METHODS.by_hand} />
              </Stack>
            </Radio.Group>
            {byHand ? (
              <TextInput
                label={
                  chosen?.better === "lower"
                    ? "Highest figure that passes"
                    : "Lowest figure that passes"
                }
                description={chosen?.unit && `In ${chosen.unit}`}
                type="number"
                step="any"
                required
                {...form.getInputProps("cutoff")}
              />
            ) : contrast && chosen ? (
              <ContrastFigure measure={chosen} contrast={contrast} />
            ) : (
              <Notice tone="warning">{reason}</Notice>
            )}
            <Text size="sm" c="dimmed">
              The new mark judges every attempt, earlier ones too. Sign-offs stand.
            </Text>
          </Form>
        );
      }}
    </Loaded>
  );
}
