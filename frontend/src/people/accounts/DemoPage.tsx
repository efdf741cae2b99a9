import { useEffect } from "react";

import { api } from "@/core/api/client";
import { Waiting } from "@/core/ui/Loaded";
import { FailureNotice } from "@/core/ui/Notice";

import { AuthLayout } from "./AuthLayout";
import { ENTERING, useLinkSecret } from "./secretLinks";

export default function DemoPage() {
  const secret = useLinkSecret();
  const { mutate: enter, error } = api.useMutation("post", "/api/v1/auth/demo", ENTERING);
  useEffect(() => enter({ body: { secret } }), [enter, secret]);
  return (
    <AuthLayout title="Opening the demo">
      {error ? <FailureNotice error={error} /> : <Waiting />}
    </AuthLayout>
  );
}
