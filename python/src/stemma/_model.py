from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A reply. Fields that a later release adds are kept, in `model_extra`."""

    model_config = ConfigDict(extra="allow", populate_by_name=True, defer_build=True)
