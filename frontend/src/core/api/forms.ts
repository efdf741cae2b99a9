/** Options of a request that sends one file whole. */
export function fileBody(content: Blob, name: string) {
  const form = new FormData();
  form.set("file", content, name);
  return { body: { file: name }, bodySerializer: () => form };
}
