import { SimpleGrid } from "@mantine/core";

import { useMe } from "@/core/auth/me";
import { capitalise } from "@/core/ui/format";
import { Page } from "@/core/ui/Page";

import { PasswordSection } from "./PasswordSection";
import { TokensSection } from "./TokensSection";

export default function MyAccountPage() {
  const { name, email, role, has_password } = useMe();
  return (
    <Page title="My account" lead={`${name} · ${email} · ${capitalise(role)}`}>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {has_password && <PasswordSection />}
        <TokensSection />
      </SimpleGrid>
    </Page>
  );
}
