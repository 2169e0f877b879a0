import asyncio
import os
import re
from collections.abc import Mapping
from urllib.parse import quote

import httpx

from ._pool import Pool
from ._problem import invalid_input, unavailable
from ._transport import PROBLEM_MEDIA_TYPE, Json, Route, authorization, decode, encode, problem_in

DEFAULT_URL = "http://127.0.0.1:4280"


class HttpTransport:
    def __init__(self, url: str | None, token: str | None) -> None:
        self._url = (url or os.environ.get("SKILLPLANE_URL") or DEFAULT_URL).rstrip("/")
        if not self._url.lower().startswith(("http://", "https://")):
            raise ValueError(f"The URL must start with http:// or https://, as {DEFAULT_URL} does.")
        self._headers = {"accept": "application/json", **authorization(token)}
        # Reading the certificates is slow, so it is kept out of the first call's deadline.
        self._ssl_context = httpx.create_ssl_context()
        self._pools: dict[asyncio.AbstractEventLoop, Pool] = {}

    async def send(self, route: Route, fields: Json, headers: Mapping[str, str]) -> Json:
        target, body = _request_for(route, fields)
        headers = {**self._headers, **headers}
        if body is not None:
            headers["content-type"] = "application/json"
        try:
            async with self._pool().connection() as connection:
                response = await connection.request(
                    route.method, f"{self._url}/api/v1{target}", content=body, headers=headers
                )
        except httpx.InvalidURL as error:
            raise invalid_input(f"The request does not fit in a URL: {error}.") from None
        # httpx lets a TLS error through if it comes after the handshake.
        except (httpx.RequestError, OSError) as error:
            raise unavailable(f"Cannot reach Skillplane at {self._url}.") from error
        return self._output_of(response)

    async def aclose(self) -> None:
        if pool := self._pools.pop(asyncio.get_running_loop(), None):
            await pool.aclose()

    def _pool(self) -> Pool:
        """A connection works only in the event loop that opened it, so each loop has a pool.

        A client meets a new loop at each `asyncio.run`, and after a fork.
        """
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            for other in list(self._pools):
                if other.is_closed():
                    self._pools.pop(other, None)
            self._pools[loop] = Pool(self._ssl_context)
        return self._pools[loop]

    def _output_of(self, response: httpx.Response) -> Json:
        media_type = response.headers.get("content-type", "")
        is_output = response.is_success and media_type.startswith("application/json")
        if is_output and (output := decode(response.content)) is not None:
            return output
        if media_type.startswith(PROBLEM_MEDIA_TYPE) and (problem := problem_in(response.content)):
            raise problem
        # A proxy in front of a busy server answers like this, and so does a wrong address.
        raise unavailable(f"{self._url} answered {response.status_code}, and not as Skillplane.")


def _request_for(route: Route, fields: Json) -> tuple[str, bytes | None]:
    """The path with its query, and the body."""
    rest = dict(fields)

    def segment(placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        value = str(rest.pop(name, ""))
        # A URL cannot hold these as a segment: the request would go to another route.
        if value in ("", ".", ".."):
            raise invalid_input(f'{name}: must not be "{value}".')
        return _escaped(value)

    path = re.sub(r"\{(\w+)\}", segment, route.path)
    if route.has_body:
        return path, encode(rest)
    query = "&".join(f"{_escaped(name)}={_escaped(str(value))}" for name, value in rest.items())
    return (f"{path}?{query}" if query else path), None


def _escaped(text: str) -> str:
    # The round trip turns a lone surrogate, which UTF-8 cannot hold, into U+FFFD.
    well_formed = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return quote(well_formed, safe="")
