import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat = self.server
        chat.posts.append(
            (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        )
        if chat.status is None:
            self.dawdle()
            return
        self.send_response(chat.status)
        self.send_header("Location", f"{chat.origin}/elsewhere")
        self.end_headers()

    def dawdle(self):
        try:
            while not self.server.closing.wait(0.02):
                self.wfile.write(b"H")
        except OSError:
            return

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(settings):
    """A chat service on loopback, which the operator has allowed."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.status, server.closing = [], 204, Event()
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.origin}/hooks/s3cret?wait=1"
        settings.WEBHOOK_ORIGINS = (server.origin,)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()
