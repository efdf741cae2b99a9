import { useEffect } from "react";

import { api } from "@/api/client";
import { Waiting } from "@/ui/Loaded";
import { FailureNotice } from "@/ui/Notice";

import { Doorway } from "./Doorway";
import { ENTERING, useLinkSecret } from "./links";

export default function DemoPage() {
  const secret = useLinkSecret();
  const { mutate: enter, error } = api.useMutation("post", "/api/v1/auth/demo", ENTERING);
  useEffect(() => enter({ body: { secret } }), [enter, secret]);
  return (
    <Doorway title="Opening the demo">
      {error ? <FailureNotice error={error} /> : <Waiting />}
    </Doorway>
  );
}
