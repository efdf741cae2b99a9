import { Button } from "@mantine/core";
import { Link, useLocation } from "react-router";

const MODES = { "/upload": "One session", "/upload/many": "Many files" };

export function UploadModes() {
  const { pathname } = useLocation();
  return (
    <Button.Group>
      {Object.entries(MODES).map(([to, label]) => (
        <Button
          key={to}
          component={Link}
          to={to}
          variant={to === pathname ? "filled" : "default"}
          aria-current={to === pathname ? "page" : undefined}
        >
          {label}
        </Button>
      ))}
    </Button.Group>
  );
}
