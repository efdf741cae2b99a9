import { Group, Text } from "@mantine/core";

import logo from "./logo.svg";

export function Brand() {
  return (
    <Group gap={10} px={{ md: 8 }}>
      <img src={logo} width={30} height={30} alt="" />
      <Text fw={700} fz={19} lts={-0.3}>
        Surehand
      </Text>
    </Group>
  );
}
