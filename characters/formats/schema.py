"""The character file's JSON Schema, from the shapes that an import checks. Run as a module, it prints it."""

import json
from typing import Any

from characters.formats.file_format import CHARACTER, FORMAT, VERSION
from characters.formats.shapes import whole


def json_schema() -> dict[str, Any]:
    fields = CHARACTER.schema["properties"]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "rpgsite character file",
        "type": "object",
        "required": ["format", "version", *CHARACTER.schema["required"]],
        "properties": {
            "format": {"const": FORMAT},
            "version": whole(1, VERSION).schema,
            **fields,
            "levels": fields["levels"] | {"minItems": 1},
            "sheet": {"description": "Every computed number. An import ignores it."},
        },
    }


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
