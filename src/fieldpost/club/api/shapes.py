"""What the API's requests and answers are made of. A field's docstring is its public promise."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, dataclass_transform

from pydantic import BaseModel, ConfigDict, Field

from fieldpost import catalogue
from fieldpost.club.games.models import KEY_LENGTH
from fieldpost.tables import MAX_SUBMISSION_CHARACTERS

NO_NUL = r"^[^\x00]*$"
"""PostgreSQL can neither store that character nor look for it."""
MOST_A_PAGE = 100
MOST_OPTIONS = 200


@dataclass_transform()
class Answer:
    """A dataclass. mypy checks it where it is made, so it is sent without being validated."""

    __pydantic_config__: ClassVar = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False, repr=False)


class Sent(BaseModel):
    """A request's body. A misspelt field is refused, since leaving it out may change the sense."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid", strict=True)


class Asked(BaseModel):
    """A request's query."""

    model_config = ConfigDict(use_attribute_docstrings=True)


def example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


Count = Annotated[int, Field(ge=0, le=2**31 - 1)]
Id = Annotated[int, Field(ge=1, le=2**53 - 1, examples=[1])]
Name = Annotated[str, Field(min_length=1, max_length=100, pattern=NO_NUL)]
Limit = Annotated[int, Field(ge=1, le=MOST_A_PAGE)]
Key = Annotated[str, Field(min_length=1, max_length=KEY_LENGTH, pattern=r"^[ -~]*$")]
OrderText = Annotated[str, Field(max_length=MAX_SUBMISSION_CHARACTERS, pattern=NO_NUL)]
Options = Annotated[list[Name], Field(max_length=MOST_OPTIONS)]
if TYPE_CHECKING:
    TwoSided = str
else:
    TwoSided = Literal[*catalogue.EDITIONS]

Nickname = Annotated[str, Field(examples=["Katyusha"])]
Power = Annotated[str, Field(examples=["USSR"])]
SideName = Annotated[str, Field(examples=["Allies"])]
SpaceName = Annotated[str, Field(examples=["West Russia"])]
UnitKind = Annotated[str, Field(examples=["inf"])]
Status = Annotated[str, Field(examples=["Round 1, USSR: purchases"])]
Army = Annotated[dict[str, int], Field(examples=[{"inf": 3, "arm": 1}])]
Forces = Annotated[dict[str, dict[str, int]], Field(examples=[{"USSR": {"inf": 3, "arm": 1}}])]


class Paging(Asked):
    offset: Count = 0
    """How many to skip."""
    limit: Limit = 50
    """The most to give."""

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.limit)
