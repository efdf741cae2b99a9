import { Anchor } from "@mantine/core";
import { Link } from "react-router";

import { useAbout } from "@/core/shell/about";
import { Notice } from "@/core/ui/Notice";

import { AuthLayout } from "./AuthLayout";
import { SignInForm } from "./SignInForm";

export default function SignInPage() {
  const about = useAbout();
  return (
    <AuthLayout
      title="Sign in"
      lead={
        about?.sends_mail
          ? undefined
          : "Forgotten your password? An educator or admin can make you a link."
      }
    >
      {about?.needs_setup && (
        <Notice>This lab has no account yet. Open the set-up link that the server printed.</Notice>
      )}
      {about?.simulated && <Notice>To enter the demo, open a link that the server printed.</Notice>}
      <SignInForm onSignedIn={() => location.reload()} />
      {about?.sends_mail && (
        <Anchor component={Link} to="/forgot-password" size="sm">
          Forgotten your password?
        </Anchor>
      )}
    </AuthLayout>
  );
}
