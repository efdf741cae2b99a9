import { Button, type ButtonProps } from "@mantine/core";

interface Props extends ButtonProps {
  /** The row's name, which tells a screen reader's user one row's button from the next. */
  of: string;
  onClick: () => void;
  children: string;
}

export function RowButton({ of, ...props }: Props) {
  return (
    <Button variant="subtle" size="compact-sm" aria-label={`${props.children}: ${of}`} {...props} />
  );
}
