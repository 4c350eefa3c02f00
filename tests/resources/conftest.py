import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, under a path with spaces, accents and brackets."""
    folder = tmp_path / "mémoire [cache]"
    monkeypatch.setenv("TEXTENT_CACHE", str(folder))
    return folder


@pytest.fixture
def python():
    """Start a script in a process of its own."""
    started = []

    def start(script, *args):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen([sys.executable, "-c", script, *map(str, args)], text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if self.path not in server.files:
            self.send_error(404)
            return
        body = server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if not server.flowing.is_set():
            self.wfile.write(body[: len(body) // 2])
            server.stalled.set()
            server.flowing.wait()
            return
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    """Serves `files` on loopback. While `flowing` is clear, a response stops halfway."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests = {}, []
        server.flowing, server.stalled = threading.Event(), threading.Event()
        server.flowing.set()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.flowing.set()
        server.shutdown()
