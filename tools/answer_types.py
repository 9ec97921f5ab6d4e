"""Writes the page's types of the service's answers, from the models in `_ui/web/answers.py`.

Run `make types` after changing a model. A test fails if the file differs from what this writes.
"""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from pegwise._ui.web.answers import ANSWERS

TYPES = Path(__file__).parents[1] / "src/pegwise/_ui/page/js/lib/answers.d.ts"
HEADER = """\
// What each route answers. Do not edit: `python -m tools.answer_types` writes this file from
// src/pegwise/_ui/web/answers.py.
"""
PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}

Schema = dict[str, Any]


def text() -> str:
    answered: dict[str, Any] = ANSWERS
    adapters: list[Any] = [
        (route, "validation", TypeAdapter(model)) for route, model in answered.items()
    ]
    by_route, models = TypeAdapter.json_schemas(adapters)
    answers = {route: schema for (route, _), schema in sorted(by_route.items())}
    schemas = models["$defs"] | {"Answers": {"properties": answers, "required": answers}}
    return "\n".join([HEADER, *(_interface(name, schema) for name, schema in schemas.items())])


def _interface(name: str, schema: Schema) -> str:
    lines = [f"export interface {_name(name)} {{"]
    for key, each in schema["properties"].items():
        if "description" in each:
            lines.append(f"  /** {each['description']} */")
        spelt = key if key.isidentifier() else json.dumps(key)
        optional = "" if key in schema.get("required", ()) else "?"
        lines.append(f"  {spelt}{optional}: {_type(each)};")
    return "\n".join([*lines, "}\n"])


def _name(model: str) -> str:
    """The page has only views, so it calls a `GameView` a `Game`."""
    return model.removesuffix("View")


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": path}:
            return _name(path.rpartition("/")[2])
        case {"anyOf": choices}:
            return " | ".join(map(_type, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"items": item}:
            each = _type(item)
            return f"({each})[]" if " | " in each else f"{each}[]"
        case {"propertyNames": keys, "additionalProperties": value}:
            return f"Partial<Record<{_type(keys)}, {_type(value)}>>"
        case {"additionalProperties": value}:
            return f"Record<string, {'unknown' if value is True else _type(value)}>"
        case {"type": "null"}:
            return "null"
    return PLAIN[schema["type"]]


if __name__ == "__main__":
    TYPES.write_text(text(), "utf-8", newline="\n")
