import { api } from "@/core/api/client";

export function useAbout() {
  return api.useQuery("get", "/api/v1/about", {}, { staleTime: "static" }).data;
}
