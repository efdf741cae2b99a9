import { Button } from "@mantine/core";

import { invalidator } from "@/core/api/cache";
import { EVERYTHING } from "@/core/api/invalidation";
import type { AccountOutput } from "@/core/api/schema";
import { Notice } from "@/core/ui/Notice";
import { reloadDiscarding } from "@/core/ui/unsaved";

import classes from "./accounts.module.css";
import { AuthLayout } from "./AuthLayout";
import { SignInForm } from "./SignInForm";

/** The browser's own dialog goes above open dialogs and a full-screen video, and makes them inert. */
function open(dialog: HTMLDialogElement | null) {
  if (!dialog) return;
  document.querySelectorAll("video").forEach((video) => video.pause());
  dialog.showModal();
  dialog.querySelector<HTMLElement>("[data-autofocus]")?.focus();
}

function resume() {
  invalidator.note(EVERYTHING);
  return invalidator.flush();
}

/** Hides the page of someone whose sign-in has ended, which keeps their unsaved work meanwhile. */
export function SignInAgain({ account }: { account: AccountOutput }) {
  return (
    <dialog
      ref={open}
      className={classes.cover}
      aria-label="Sign in again"
      onCancel={(event) => event.preventDefault()}
      // A second Escape cannot be refused.
      onClose={({ currentTarget }) => open(currentTarget)}
    >
      <AuthLayout
        title="Sign in again"
        lead="Your sign-in has ended. The page is as you left it, with anything that you had not saved."
      >
        {!account.has_password && (
          <Notice>Open your sign-in link in another tab, then come back to this one.</Notice>
        )}
        <SignInForm
          email={account.email}
          onSignedIn={resume}
          actions={
            <Button variant="default" onClick={reloadDiscarding}>
              Use another account
            </Button>
          }
        />
      </AuthLayout>
    </dialog>
  );
}
