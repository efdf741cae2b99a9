import { Button, FileButton, Group, Text } from "@mantine/core";

import { IN_FORM } from "@/core/api/cache";
import { api } from "@/core/api/client";
import { fileBody } from "@/core/api/forms";
import { useMe } from "@/core/auth/me";
import { FailureNotice } from "@/core/ui/Notice";

export function TeacherBackbone() {
  const { isAdmin } = useMe();
  const teacher = api.useQuery("get", "/api/v1/teacher").data;
  const supply = api.useMutation("put", "/api/v1/teacher/backbone", IN_FORM);
  if (!teacher) return null;
  if (teacher.backbone_supplied) {
    return (
      <Text size="sm" c="dimmed">
        The teacher's backbone has been supplied, so refinements need no internet.
      </Text>
    );
  }

  function send(file: File | null) {
    if (file) supply.mutate(fileBody(file, file.name));
  }

  return (
    <>
      <Group gap="xs">
        <Text size="sm" c="dimmed" flex="1 1 20rem">
          The first refinement downloads the teacher's backbone (88 MB). On a server with no
          internet, an admin can supply it: the file model.safetensors of
          timm/vit_small_patch14_dinov2.lvd142m on Hugging Face.
        </Text>
        {isAdmin && (
          <FileButton onChange={send} inputProps={{ "aria-label": "Backbone file" }}>
            {(props) => (
              <Button {...props} size="xs" variant="default" loading={supply.isPending}>
                Supply the backbone
              </Button>
            )}
          </FileButton>
        )}
      </Group>
      <FailureNotice error={supply.error} />
    </>
  );
}
