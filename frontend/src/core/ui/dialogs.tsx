import { Modal, type ModalProps } from "@mantine/core";
import { useModals } from "@mantine/modals";
import {
  type Dispatch,
  type ReactNode,
  type SetStateAction,
  useEffect,
  useEffectEvent,
  useState,
} from "react";
import { useLocation } from "react-router";

import { isCovered } from "./covered";
import { forgetUnsaved, InDialog, unlessUnsaved } from "./unsaved";

export { confirm } from "./confirm";

interface Dialog extends Pick<ModalProps, "size" | "closeOnClickOutside" | "closeOnEscape"> {
  title: string;
  content: ReactNode;
}

type Shown = { dialog?: Dialog; opened: boolean; count: number };

let show: Dispatch<SetStateAction<Shown>> | undefined;

/** The content's `close` asks nothing, since it follows a save. The user's own closing may ask. */
export function openDialog(
  title: string,
  content: (close: () => void) => ReactNode,
  options: Omit<Dialog, "title" | "content"> = {},
) {
  const dialog: Dialog = { title, content: content(() => close(dialog)), ...options };
  show?.(({ count }) => ({ dialog, opened: true, count: count + 1 }));
}

function close(dialog: Dialog) {
  forgetUnsaved({ dialog });
  show?.((shown) => (shown.dialog === dialog ? { ...shown, opened: false } : shown));
}

/** Shows the one open dialog. Mantine's manager cannot ask before it closes one. */
export function DialogHost() {
  const [{ dialog, opened, count }, setShown] = useState<Shown>({ opened: false, count: 0 });
  useEffect(() => void (show = setShown), []);
  const asking = useModals().modals.length > 0;
  const { pathname } = useLocation();
  const leavePage = useEffectEvent(() => dialog && close(dialog));
  useEffect(() => leavePage(), [pathname]);
  const { content, closeOnEscape = true, ...props } = dialog ?? {};
  return (
    <Modal
      {...props}
      opened={opened}
      closeOnEscape={closeOnEscape && !asking}
      onClose={() => dialog && !isCovered() && unlessUnsaved(() => close(dialog), { dialog })}
    >
      <InDialog key={count} value={dialog ?? null}>
        {content}
      </InDialog>
    </Modal>
  );
}
