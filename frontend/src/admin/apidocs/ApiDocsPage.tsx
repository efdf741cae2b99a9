import "swagger-ui-dist/swagger-ui.css";
import "./swagger.css";

import { Anchor, Paper } from "@mantine/core";
import { Link } from "react-router";
import swaggerUi from "swagger-ui-dist/swagger-ui-es-bundle.js";

import { OWN_PAGE_HEADER } from "@/core/api/client";
import { Page } from "@/core/ui/Page";

function show(domNode: HTMLDivElement | null) {
  if (!domNode) return;
  swaggerUi({
    domNode,
    url: "/openapi.json",
    // By default it sends the schema's address to a validator on the internet.
    validatorUrl: null,
    docExpansion: "none",
    defaultModelsExpandDepth: -1,
    requestInterceptor: (request) => ({
      ...request,
      headers: { ...request.headers, ...OWN_PAGE_HEADER },
    }),
  });
}

export default function ApiDocsPage() {
  return (
    <Page
      title="API"
      lead={
        <>
          Whatever these pages do, a script can do with a token from{" "}
          <Anchor component={Link} to="/my-account" underline="always">
            your account
          </Anchor>
          . What you try out here is done for real, as you.
        </>
      }
    >
      <Paper withBorder ref={show} />
    </Page>
  );
}
