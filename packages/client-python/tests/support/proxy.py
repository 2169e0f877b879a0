import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .tenant import URL, http


@dataclass
class Request:
    path: str
    headers: dict
    body: dict | None


class Proxy:
    """Stands before the real server, lists what passes, and fails as it is told to."""

    def __init__(self):
        self.requests = []
        self._stopped = threading.Event()
        self.forward()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def forward(self):
        self.respond = _forward

    def answer(self, status, media_type, body):
        self.respond = lambda handler, _: handler.reply(status, media_type, body.encode())

    def go_down(self):
        self.answer(502, "text/html", "<h1>Bad Gateway</h1>")

    def hang(self):
        self.respond = lambda *_: self._stopped.wait()

    def trickle(self):
        """Never finishes a reply, though no single read has to wait long."""

        def respond(handler, _):
            handler.reply(200, "application/json", b"", length=10**9)
            while not self._stopped.wait(0.02):
                handler.wfile.write(b" ")

        self.respond = respond

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def sent_to(self, path):
        return [request for request in self.requests if request.path.startswith(f"/api/v1{path}")]


def _forward(handler, body):
    headers = {name: value for name, value in handler.headers.items() if name.lower() != "host"}
    response = http.request(handler.command, URL + handler.path, headers=headers, content=body)
    handler.reply(response.status_code, response.headers["content-type"], response.content)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        proxy = self.server.proxy
        proxy.requests.append(Request(self.path, headers, json.loads(body) if body else None))
        # A client that has given up has closed its connection.
        with contextlib.suppress(ConnectionError):
            proxy.respond(self, body)

    do_POST = do_PATCH = do_DELETE = do_GET

    def reply(self, status, media_type, body, length=None):
        self.send_response(status)
        self.send_header("content-type", media_type)
        self.send_header("content-length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
