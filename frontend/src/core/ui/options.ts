export function optionsOf(labels: Record<string, string>) {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export function namedOptions(records: readonly { id: string; name: string }[] = []) {
  return records.map(({ id, name }) => ({ value: id, label: name }));
}
