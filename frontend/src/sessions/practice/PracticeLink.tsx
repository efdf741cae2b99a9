import { Button, Center, Portal, Text, Title } from "@mantine/core";
import { IconPrinter } from "@tabler/icons-react";
import { QRCodeSVG } from "qrcode.react";

import type { TaskOutput } from "@/core/api/schema";
import { Notice } from "@/core/ui/Notice";
import { SecretField } from "@/core/ui/SecretField";
import { Section } from "@/core/ui/Section";

import { CameraDrawing } from "./guidance";
import classes from "./practice.module.css";

const OWN_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

export function PracticeLink({ task, url }: { task: TaskOutput; url: string }) {
  const code = (size: number) => (
    <QRCodeSVG
      value={url}
      size={size}
      level="M"
      marginSize={2}
      title="QR code of the practice link"
    />
  );
  return (
    <Section
      title="Practice by phone"
      lead="Trainees scan it at the bench, sign in and upload their own video."
      actions={
        <Button
          size="xs"
          variant="default"
          leftSection={<IconPrinter size={15} />}
          onClick={() => print()}
        >
          Print a poster
        </Button>
      }
    >
      <Center>{code(176)}</Center>
      <SecretField label="Practice link" value={url} />
      {OWN_COMPUTER.includes(new URL(url).hostname) && (
        <Notice tone="warning">
          This address works only on this computer. Phones need the server to have an address on
          your network.
        </Notice>
      )}
      <Portal>
        <div className={classes.poster}>
          <Title order={2} fz={36}>
            {task.name}
          </Title>
          <Text size="xl">Scan, film your attempt, and get your report.</Text>
          {code(340)}
          <Text size="sm">{url}</Text>
          <CameraDrawing />
          <Text>{task.camera_advice}</Text>
        </div>
      </Portal>
    </Section>
  );
}
