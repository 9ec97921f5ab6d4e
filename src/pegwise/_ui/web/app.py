"""The application: the service's routes under /api/v1/, and the page's files."""

import asyncio
import mimetypes
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, Any

from fastapi import Body, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import pegwise
from pegwise._service import ROUTES, Settings, handle
from pegwise._ui.web.answers import ANSWERS, Refusal
from pegwise._ui.web.guard import Guard, reply

API = "/api/v1"
PAGE = Path(__file__).parents[1] / "page"
WATCH_SECONDS = 0.1

_served: ContextVar[Request] = ContextVar("served")


def create_app(
    rules: pegwise.Rules | None = None, threads: int | None = None, address: str | None = None
) -> FastAPI:
    """The arguments are those of `Settings`."""
    app = FastAPI(
        title="pegwise",
        summary="Play, understand and solve Mastermind. The server keeps no game state.",
        version="1",
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # These two pages would load scripts from elsewhere.
        redoc_url=None,
        responses={"4XX": {"model": Refusal, "description": "Refused, with the cause"}},
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
    )
    settings = Settings(rules, threads, address=address, advisers=ThreadPoolExecutor(2))
    for name in ROUTES:
        _add_route(app, name, settings)
    # The registry of some Windows machines calls scripts plain text, which a browser won't run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=PAGE, html=True))
    app.add_middleware(Guard)
    return app


def _add_route(app: FastAPI, name: str, settings: Settings) -> None:
    async def get() -> Response:
        return reply(*handle(name, {}, settings))

    async def post(request: Request, body: Annotated[Any, Body()]) -> Response:
        try:
            return reply(*await run_in_threadpool(handle, name, body, settings, _watching(request)))
        except ClientDisconnect:
            return Response(status_code=499)  # Nobody reads it.

    function = ROUTES[name].function
    schema = ROUTES[name].schema
    takes = {"requestBody": {"content": {"application/json": {"schema": schema}}}}
    app.add_api_route(
        f"{API}/{name}",
        post if schema["properties"] else get,
        methods=["POST" if schema["properties"] else "GET"],
        name=function.__name__,
        description=function.__doc__,
        tags=[function.__module__.rpartition(".")[2]],
        response_model=ANSWERS[name],
        openapi_extra=takes if schema["properties"] else None,
    )


def _watching(request: Request) -> pegwise.Progress:
    """A callback that ends the work, by raising, once its client has gone."""
    loop = asyncio.get_running_loop()
    looked = time.monotonic()
    _served.set(request)

    def stop_if_gone(*_: object) -> None:
        nonlocal looked
        # Another request's thread may call this too, to announce that it is compiling.
        if _served.get(None) is request and time.monotonic() > looked + WATCH_SECONDS:
            looked = time.monotonic()
            if asyncio.run_coroutine_threadsafe(request.is_disconnected(), loop).result():
                raise ClientDisconnect

    return stop_if_gone


async def _refuse(_: Request, error: Exception) -> Response:
    """For what never reaches the service: a wrong path or method, or a body that is not JSON."""
    if isinstance(error, HTTPException):
        response = reply(error.status_code, {"detail": f"{error.detail}.", "kind": "input"})
        response.headers.update(error.headers or {})
        return response
    return reply(422, {"detail": "`body`: Input should be a JSON object.", "kind": "input"})
