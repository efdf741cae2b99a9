"""Print the OpenAPI schema, from which the frontend's client is generated."""

import json

from app.web.application import create_application

print(json.dumps(create_application().openapi(), indent=1))
