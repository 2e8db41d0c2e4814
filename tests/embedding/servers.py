"""A model hub with its CDN, and a SOCKS proxy that leads to it, on the loopback interface."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer


class Hub(ThreadingHTTPServer):
    """Serves the folders in `models`, and refuses the rest as a mirror with an allow-list does.

    `faults["hub"]` and `faults["cdn"]` yield what goes wrong with the next requests for a file's metadata
    and for its content: a status, "silent", "dropped", "cut" or "stalled".
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = {}
        self.faults = {}
        self.valid_token = "test"
        self.private = False
        self.requests = []
        self.downloads = []
        self.stopping = threading.Event()


class HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer(next(self.server.faults.get("hub", iter(())), None))

    def do_GET(self):
        self.server.downloads.append(self.path)
        self.answer(next(self.server.faults.get("cdn", iter(())), None))

    def answer(self, fault):
        hub = self.server
        hub.requests.append(self.headers)
        hub_id, _, name = self.path[1:].partition("/resolve/main/")
        token = self.headers["Authorization"]
        if fault == "silent":
            hub.stopping.wait()
        elif fault == "dropped":
            self.close_connection = True
        elif isinstance(fault, int):
            self.send_error(fault)
        elif token != f"Bearer {hub.valid_token}" and (token or hub.private):
            self.send_error(401)
        elif hub_id not in hub.models:
            self.send_error(403)
        elif not (hub.models[hub_id] / name).exists():
            self.send_error(404)
        else:
            self.send_file((hub.models[hub_id] / name).read_bytes(), fault)

    def send_file(self, data, fault):
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", hashlib.sha1(data).hexdigest())
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data[:10] if fault else data)
        if fault == "stalled":
            self.server.stopping.wait()

    def log_message(self, *_):
        pass


class SocksProxy(ThreadingTCPServer):
    """A SOCKS 5 proxy that hands every connection to the hub, whichever host was asked for."""

    daemon_threads = True

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), SocksHandler)
        self.hub = hub
        self.url = f"socks5://127.0.0.1:{self.server_address[1]}"
        self.connections = 0


class SocksHandler(StreamRequestHandler):
    def handle(self):
        self.server.connections += 1
        _, methods = self.rfile.read(2)
        self.rfile.read(methods)
        self.wfile.write(b"\5\0")
        self.rfile.read(10)  # A request to connect to an IPv4 address.
        self.wfile.write(b"\5\0\0\1" + socket.inet_aton("127.0.0.1") + b"\0\0")
        HubHandler(self.request, self.client_address, self.server.hub)
