"""Turn away requests that another site has a visitor's browser make.

Streamlit checks the Host of websockets only. It refuses a foreign Origin too, but first asks an
outside service whether that is this machine's public address, and no option stops that.
"""

from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

UNKNOWN_HOST = "wpcore does not answer to this name. Start it with --allow-host NAME."


def guard(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope["type"] == "http" and not _known_host(Headers(scope=scope)):
            answer = PlainTextResponse(UNKNOWN_HOST, 400)
        elif scope["type"] == "websocket" and not _own_origin(Headers(scope=scope)):
            answer = WebSocketClose()
        await answer(scope, receive, send)

    return guarded


def _known_host(headers: Headers) -> bool:
    name = _hostname(f"//{headers.get('host', '')}")
    return any(
        fnmatch(name, known.lower()) for known in st.get_option("server.allowedHosts") or "*"
    )


def _own_origin(headers: Headers) -> bool:
    origin = headers.get("origin")
    if origin is None or origin.partition("://")[2] == headers.get("host"):
        return True
    return _hostname(origin) in map(_hostname, st.get_option("server.corsAllowedOrigins"))


def _hostname(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""
