"""Write the models and the methods of the client from the OpenAPI document on standard input.

`make python-models` runs this. With --check it writes nothing, and fails if a file is out of date.
"""

import json
import keyword
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PACKAGE = Path(__file__).parent / "src" / "stemma"
NOTICE = "# Generated from the OpenAPI document by `make python-models`. Do not edit.\n"
IN_NAMESPACE = "/v1/namespaces/{ns}"
JSON = "application/json"
LINES = "application/x-ndjson"
# MCP is a protocol with clients of its own.
LEFT_OUT = {"mcp"}
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
# The document calls these strings, since they take more than one spelling.
TIME_FIELD = re.compile(r"at|as_of|\w+_at|observed_(after|before)")
# A query string has to carry these as text. The client encodes them.
STRUCTURED_PARAMETERS = {"filter": "Mapping[str, Any]", "kinds": "Sequence[str]"}


def name_of(reference: str) -> str:
    name = reference.rpartition("/")[2]
    return name[0].upper() + name[1:]


def identifier(name: str) -> str:
    name = name.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def type_of(schema: Json, module: str = "", *, request: bool = False, field: str = "") -> str:
    """Return an annotation. A reply's enumerations are plain strings, since a release may add values."""
    if "$ref" in schema:
        return module + name_of(schema["$ref"])
    kind = schema.get("type")
    if isinstance(kind, list):
        (single,) = set(kind) - {"null"}
        return type_of({**schema, "type": single}, module, request=request, field=field) + " | None"
    if kind is None:
        return "Any"
    if kind == "array":
        return f"{'Sequence' if request else 'list'}[{type_of(schema['items'], module, request=request)}]"
    if kind == "object":
        values = schema.get("additionalProperties")
        value_type = type_of(values, module, request=request) if isinstance(values, dict) else "Any"
        return f"{'Mapping' if request else 'dict'}[str, {value_type}]"
    if request and "enum" in schema:
        return f"Literal[{', '.join(map(json.dumps, schema['enum']))}]"
    if request and kind == "string" and TIME_FIELD.fullmatch(field):
        return "str | date"
    return "datetime" if schema.get("format") == "date-time" else SCALARS[kind]


def docstring(lines: list[str], indent: str) -> str:
    text = "\n".join(indent + line if line else "" for line in lines).strip()
    text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f'{indent}"""{text}\n{indent}"""' if len(lines) > 1 or text.endswith('"') else f'{indent}"""{text}"""'


@dataclass(frozen=True)
class Argument:
    name: str
    place: str
    """path, query or body."""
    annotation: str
    required: bool
    description: str = ""

    @property
    def variable(self) -> str:
        return identifier(self.name)


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    spec: Json

    @property
    def body(self) -> Json:
        return dict(self.spec.get("requestBody", {}).get("content", {}))

    @property
    def reply(self) -> Json:
        return dict(self.spec["responses"]["200"]["content"])


class Generator:
    def __init__(self, document: Json) -> None:
        self.schemas = {name_of(name): schema for name, schema in document["components"]["schemas"].items()}
        self.operations = [
            Operation(method.upper(), path, spec)
            for path, methods in sorted(document["paths"].items())
            for method, spec in sorted(methods.items())
            if spec["operationId"] not in LEFT_OUT
        ]

    def resolve(self, schema: Json) -> Json:
        return self.schemas[name_of(schema["$ref"])] if "$ref" in schema else schema

    def reachable(self, roots: Iterable[Any]) -> list[str]:
        """Return the names of the schemas that these parts of the document lead to."""
        found: set[str] = set()
        pending = list(roots)
        while pending:
            names = {name_of(r) for r in re.findall(r'"\$ref": "([^"]+)"', json.dumps(pending.pop()))} - found
            found |= names
            pending += [self.schemas[name] for name in names]
        return sorted(found)

    def models(self) -> str:
        out = [MODELS_HEAD]
        for name in self.reachable(operation.spec["responses"] for operation in self.operations):
            schema = self.schemas[name]
            out.append(f"\n\nclass {name}(Model):\n")
            for field, spec in schema["properties"].items():
                annotation, default = type_of(spec), ""
                if field not in schema.get("required", []):
                    default = {"bool": "False"}.get(annotation, "[]" if annotation.startswith("list") else "None")
                if default == "None" and not annotation.endswith(" | None"):
                    annotation += " | None"
                if identifier(field) != field:
                    default = f'Field({default + ", " if default else ""}alias="{field}")'
                out.append(f"    {identifier(field)}: {annotation}{' = ' + default if default else ''}\n")
                if "description" in spec:
                    out.append(docstring([spec["description"]], "    ") + "\n")
        return "".join(out)

    def params(self) -> str:
        out = [PARAMS_HEAD]
        bodies = [self.resolve(op.body[JSON]["schema"]) for op in self.operations if JSON in op.body]
        for name in self.reachable(bodies):
            schema = self.schemas[name]
            out.append(f"\n\nclass {name}(TypedDict, total=False):\n")
            for field, spec in schema["properties"].items():
                annotation = type_of(spec, request=True, field=field)
                required = field in schema.get("required", [])
                out.append(f"    {field}: {f'Required[{annotation}]' if required else annotation}\n")
                if "description" in spec:
                    out.append(docstring([spec["description"]], "    ") + "\n")
        return "".join(out)

    def arguments(self, operation: Operation) -> list[Argument]:
        found = []
        for spec in operation.spec.get("parameters", []):
            name = spec["name"]
            annotation = STRUCTURED_PARAMETERS.get(name) or type_of(spec["schema"], request=True, field=name)
            if name != "ns":
                found.append(Argument(name, spec["in"], annotation, spec.get("required", False), describe(spec)))
        if JSON in operation.body:
            schema = self.resolve(operation.body[JSON]["schema"])
            required = schema.get("required", [])
            for name in required + [name for name in schema.get("properties", {}) if name not in required]:
                spec = schema["properties"][name]
                annotation = type_of(spec, "params.", request=True, field=name)
                # An LLM library's own message types fit no TypedDict of ours.
                annotation = annotation.replace("params.Message]", "params.Message | Mapping[str, Any] | BaseModel]")
                found.append(Argument(name, "body", annotation, name in required, describe(spec)))
        return found

    def methods(self, operation: Operation, asynchronous: bool) -> list[str]:
        name, reply = identifier(operation.spec["operationId"]), operation.reply
        prefix = "Async" if asynchronous else ""
        arguments = self.arguments(operation)

        def write(name: str, arguments: list[Argument], returns: str, action: str, model: str = "") -> str:
            return method(operation, name, arguments, returns, action, model, asynchronous)

        if LINES in reply:
            return [write(name, arguments, f"{prefix}Iterator[bytes]", "stream")]
        if JSON not in reply:
            return [write(name, arguments, "str", "text")]
        if "$ref" not in reply[JSON]["schema"]:
            return [write(name, arguments, "dict[str, Any]", "json")]

        out = []
        if "text/plain" in reply:
            arguments = [argument for argument in arguments if argument.name != "format"]
            drawing = Argument("format", "query", 'Literal["mermaid", "dot"]', True)
            out.append(write("draw_" + name, [*arguments, drawing], "str", "text"))
        model = type_of(reply[JSON]["schema"], "models.")
        fields = self.resolve(reply[JSON]["schema"])["properties"]
        if "next_cursor" in fields and "items" in fields:
            item = type_of(fields["items"]["items"], "models.")
            return [write(name, arguments, f"{prefix}Pager[{model}, {item}]", "pager", model), *out]
        if "next_cursor" in fields:
            out.append(write(name + "_pages", arguments, f"{prefix}Iterator[{model}]", "pages", model))
        return [write(name, arguments, model, "model", model), *out]

    def clients(self) -> str:
        out = [OPERATIONS_HEAD]
        for prefix in ("", "Async"):
            for scope in ("Service", "Namespace"):
                out.append(f"\n\nclass {prefix}{scope}Operations:\n    _session: {prefix}Session\n")
                if scope == "Namespace":
                    out.append("    name: str\n")
                for operation in self.operations:
                    if operation.path.startswith(IN_NAMESPACE) == (scope == "Namespace"):
                        out += self.methods(operation, asynchronous=bool(prefix))
        return "".join(out)


def describe(spec: Json) -> str:
    description = spec.get("description", "").replace(", written as JSON", "")
    default = spec.get("schema", spec).get("default")
    return description if default is None else f"{description} The default is {default}.".strip()


def method(
    operation: Operation,
    name: str,
    arguments: list[Argument],
    returns: str,
    action: str,
    model: str,
    asynchronous: bool,
) -> str:
    """Return a method that hands its arguments to the session's method `action`."""
    lazy = action in ("stream", "pager", "pages")

    def variable(argument: Argument) -> str:
        # To an iterator over all pages, `limit` would read as a total.
        return "page_size" if lazy and argument.name == "limit" else argument.variable

    # A context's query is optional, and still reads best without its name.
    leading = [a for a in arguments if a.required or a.name == "query"]
    keywords = [a for a in arguments if a not in leading]
    declared = {a: f"{variable(a)}: {a.annotation}{'' if a.required else ' | None = None'}" for a in arguments}
    signature = ["self", *(declared[a] for a in leading)]
    if LINES in operation.body:
        signature.append("lines: bytes | Iterable[bytes]" + (" | AsyncIterable[bytes]" if asynchronous else ""))
    if keywords:
        signature += ["*", *(declared[a] for a in keywords)]

    call = [", ".join(map(json.dumps, (operation.spec["operationId"], operation.method, operation.path)))]
    for place in ("path", "query", "body"):
        pairs = [f'"{a.name}": {variable(a)}' for a in arguments if a.place == place]
        if place == "path" and operation.path.startswith(IN_NAMESPACE):
            pairs.insert(0, '"ns": self.name')
        if pairs or (place == "body" and JSON in operation.body):
            call.append(f"{place}={{{', '.join(pairs)}}}")
    if LINES in operation.body:
        call.append("lines=lines")

    doc = [f"{operation.spec['summary']}. {operation.spec.get('description', '')}".strip()]
    if described := [f"    {variable(a)}: {a.description}" for a in leading + keywords if a.description]:
        doc += ["", "Args:", *described]
    awaits = asynchronous and not lazy
    return "\n".join(
        [
            f"\n    {'async ' if awaits else ''}def {name}(",
            *(f"        {part}," for part in signature),
            f"    ) -> {returns}:",
            docstring(doc, " " * 8),
            "        call = Call(",
            *(f"            {part}," for part in call),
            "        )",
            f"        return {'await ' if awaits else ''}self._session.{action}(call{model and ', ' + model})\n",
        ]
    )


MODELS_HEAD = '''"""The replies of the API."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from pydantic import Field

from ._model import Model
'''

PARAMS_HEAD = '''"""The objects inside requests. Each is a plain dictionary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

from typing_extensions import Required, TypedDict
'''

OPERATIONS_HEAD = '''"""A method for each operation of the API. The rules are in _call.py and _retry.py."""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel

from . import models, params
from ._call import Call
from ._session import AsyncPager, AsyncSession, Pager, Session
'''


def main() -> None:
    generator = Generator(json.load(sys.stdin.buffer))
    files = {"models.py": generator.models(), "params.py": generator.params(), "_operations.py": generator.clients()}
    for name, source in files.items():
        path = PACKAGE / name
        if "--check" not in sys.argv:
            path.write_text(NOTICE + source, encoding="utf-8", newline="\n")
        elif path.read_text(encoding="utf-8") != NOTICE + source:
            sys.exit(f"{name} does not match the OpenAPI document; run `make python-models`")


if __name__ == "__main__":
    main()
