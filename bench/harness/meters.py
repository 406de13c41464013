"""Measures a server from outside: its processes' memory, and the bytes that reach it."""

import os
import re
import select
import socket
import socketserver
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

SAMPLE_SECONDS = 0.01


def status_field(pid: int, name: str) -> int:
    found = re.search(rf"^{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE)
    return int(found[1]) if found else 0


class MemoryMeter:
    """Samples the private memory of a backend and its parallel workers. `peak` is in bytes."""

    def __init__(self, backend: int) -> None:
        self.peak = 0
        self.backend = backend
        self.closed = threading.Event()
        self.thread = threading.Thread(target=self.watch)
        self.thread.start()

    def watch(self) -> None:
        server = status_field(self.backend, "PPid")
        title = f"parallel worker for PID {self.backend} "
        while not self.closed.wait(SAMPLE_SECONDS):
            kilobytes = 0
            for pid in map(int, Path(f"/proc/{server}/task/{server}/children").read_text().split()):
                with suppress(OSError):  # The process may have just ended.
                    if pid == self.backend or title in Path(f"/proc/{pid}/cmdline").read_text():
                        kilobytes += status_field(pid, "RssAnon")
            self.peak = max(self.peak, 1024 * kilobytes)

    def close(self) -> None:
        self.closed.set()
        self.thread.join()


class Relay:
    """Forwards a socket in `folder` to the throwaway server on `port`, and counts the bytes."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.bytes: Counter[str] = Counter()
        self.folder = tempfile.mkdtemp(dir=os.environ["PGHOST"])
        path = f"{self.folder}/.s.PGSQL.{port}"
        relay = self

        class Handler(socketserver.BaseRequestHandler):
            def handle(self) -> None:
                relay.pass_on(self.request)

        self.listener = socketserver.ThreadingUnixStreamServer(path, Handler)
        self.listener.daemon_threads = True
        # The server's user must reach the socket. The folder above keeps other users out.
        os.chmod(self.folder, 0o777)
        os.chmod(path, 0o777)
        threading.Thread(target=self.listener.serve_forever).start()

    def pass_on(self, client: socket.socket) -> None:
        with socket.socket(socket.AF_UNIX) as server:
            server.connect(f"{os.environ['PGHOST']}/.s.PGSQL.{self.port}")
            while True:
                origin = select.select([client, server], [], [])[0][0]
                if not (data := origin.recv(1 << 20)):
                    return
                self.bytes["sent" if origin is client else "received"] += len(data)
                (server if origin is client else client).sendall(data)

    def close(self) -> None:
        self.listener.shutdown()
        self.listener.server_close()
