import { api, WHOLE_LIST } from "@/core/api/client";

export function useReadyDatasets() {
  const datasets = api.useQuery("get", "/api/v1/datasets", WHOLE_LIST).data?.items ?? [];
  return datasets.filter(({ summary }) => summary);
}
