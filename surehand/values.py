"""The base of results that are stored as JSON or served by the API."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, and finite: JSON has no NaN, so a missing number is None."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, json_schema_serialization_defaults_required=True
    )
