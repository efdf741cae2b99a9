declare module "swagger-ui-dist/swagger-ui-es-bundle.js" {
  interface Request {
    headers: Record<string, string>;
  }

  export default function swaggerUi(
    options: Record<string, unknown> & { requestInterceptor: (request: Request) => Request },
  ): void;
}
