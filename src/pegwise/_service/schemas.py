"""A signature as a JSON Schema, and the check of a body against it.

So the schema that the server publishes is the one that every back end enforces.

The check is our own because every visit to the site runs it before the first move. `jsonschema`
and pydantic need compiled packages. `fastjsonschema` is small, but compiles each route's schema
when it is first used, takes `1.0` for an integer, lets half a surrogate pair through, and cannot
say what is wrong with a key that may be null.
"""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, get_args, get_origin

import pegwise

Json = dict[str, Any]

_NAMES = {str: "string", int: "integer", float: "number", bool: "boolean"}
_TYPES = {name: (kind,) for kind, name in _NAMES.items()} | {
    "number": (int, float),
    "array": (list,),
    "object": (dict,),
}
_TESTS: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    "maximum": (lambda value, most: value <= most, "be at most {}"),
    "exclusiveMaximum": (lambda value, bound: value < bound, "be less than {}"),
    "minimum": (lambda value, least: value >= least, "be at least {}"),
    "maxLength": (lambda value, most: len(value) <= most, "have at most {} characters"),
    "maxItems": (lambda value, most: len(value) <= most, "have at most {} items"),
    "enum": (lambda value, choices: value in choices, "be one of {}"),
}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Schema:
    """Keywords of JSON Schema, for use in `Annotated`."""

    def __init__(self, **keywords: object) -> None:
        self.keywords = keywords


def offered(title: str, description: str, **keywords: object) -> Schema:
    """For a key that the page's chooser offers: as a switch, a number, a menu or a line of text."""
    return Schema(title=title, description=description, **keywords)


def keys_of(function: Callable[..., object]) -> dict[str, Json]:
    """The schema of each keyword-only parameter. One without a default is required."""
    return {
        name: _schema(each.annotation)
        | ({} if each.default is each.empty else {"default": each.default})
        for name, each in inspect.signature(function).parameters.items()
        if each.kind is each.KEYWORD_ONLY
    }


def _schema(kind: Any) -> Json:
    origin = get_origin(kind)
    arguments = get_args(kind)
    if origin is Annotated:
        return _schema(arguments[0]) | dict(arguments[1].keywords)
    if origin is Literal:
        return {"type": "string", "enum": list(arguments)}
    if origin is Sequence:
        return {"type": "array", "items": _schema(arguments[0])}
    if type(None) in arguments:
        return {"anyOf": [_schema(arguments[0]), {"type": "null"}]}
    return {"type": _NAMES[kind]}


def check(value: Any, schema: Json, key: str = "body") -> None:
    """Raises `InputError`, which names the key, unless the value fits the schema."""

    def refuse(key: str, cause: str) -> pegwise.InputError:
        return pegwise.InputError(f"`{key[:60]}`: {cause}.")

    if "anyOf" in schema:
        return None if value is None else check(value, schema["anyOf"][0], key)
    if type(value) not in _TYPES[schema["type"]]:
        raise refuse(key, f"Input should be a valid {schema['type']}")
    for keyword, (passes, demand) in _TESTS.items():
        if keyword in schema and not passes(value, schema[keyword]):
            raise refuse(key, f"Input should {demand.format(schema[keyword])}")
    if isinstance(value, str) and _SURROGATE.search(value):
        raise refuse(key, "Input should be valid unicode")
    for item in value if isinstance(value, list) else ():
        check(item, schema["items"], key)
    for name, item in value.items() if isinstance(value, dict) else ():
        check(name, {"type": "string"}, key)
        if name not in schema["properties"]:
            raise refuse(name, "This route takes no such key")
        check(item, schema["properties"][name], name)
    for name in schema.get("required", ()):
        if name not in value:
            raise refuse(name, "This key is required")
    return None
