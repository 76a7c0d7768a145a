"""Real servers on loopback, each in a process group of its own, so that a kill reaches nothing else."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

HOST = "127.0.0.1"
RPGSITE = (sys.executable, "-m", "rpgsite")
PATIENCE_SECONDS = 120
WORKERS = 2

# The proxy of docs/hosting.md, without TLS, and with all its files in one folder. Its workers may not be
# allowed to write there, so it keeps no reply in a file.
NGINX = """
daemon off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    upstream rpgsite {{ {instances} }}
    server {{
        listen {address};
        client_max_body_size 20m;
        location / {{
            proxy_pass http://rpgsite;
            proxy_http_version 1.1;
            proxy_read_timeout 120s;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_set_header X-Forwarded-Proto $scheme;
            proxy_max_temp_file_size 0;
        }}
    }}
}}
"""


def environment(folder: Path, **variables: str) -> dict[str, str]:
    return {**os.environ, "RPGSITE_DATA_DIR": str(folder), **variables}


class Server:
    checkout: Path | None = None  # by default, the code that is running

    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder, self.variables = folder, variables
        with socket.create_server((HOST, 0)) as free:
            self.port: int = free.getsockname()[1]
        self.address = f"{HOST}:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None

    def command(self) -> list[str]:
        return [*RPGSITE, "serve", "--port", str(self.port)]

    def launch(self) -> None:
        self.process = subprocess.Popen(
            self.command(),
            env=environment(self.folder, **self.variables),
            cwd=self.checkout,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )

    def wait_until_healthy(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), closing(HTTPConnection(HOST, self.port, timeout=10)) as connection:
                connection.request("GET", "/healthz")
                if connection.getresponse().status == 200:
                    return
            time.sleep(0.05)
        raise SystemExit(f"This server did not start: {' '.join(self.command())}")

    def start(self) -> None:
        self.launch()
        self.wait_until_healthy()

    def kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def memory_mb(self) -> float:
        """Resident."""
        assert self.process
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024

    def cpu_seconds(self) -> float:
        """Since it started. Only on Linux."""
        assert self.process
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Release(Server):
    """Another checkout on SQLite, with the packages of its own .venv if it has one."""

    def __init__(self, folder: Path, checkout: Path) -> None:
        super().__init__(folder, DATABASE_URL="")
        self.checkout, self.python = checkout, checkout.resolve() / ".venv/bin/python"

    def command(self) -> list[str]:
        return [str(self.python) if self.python.exists() else sys.executable, *super().command()[1:]]


class Gunicorn(Server):
    def command(self) -> list[str]:
        options = ["--preload", "--workers", str(WORKERS), "--bind", self.address, "--log-level", "warning"]
        return [sys.executable, "-m", "gunicorn", "rpgsite.wsgi", *options]


class Nginx(Server):
    """In front of two instances, which start at the same moment."""

    def __init__(self, folder: Path, instance: type[Server] = Gunicorn) -> None:
        super().__init__(folder)
        self.instances = [instance(folder, RPGSITE_PROXIES="1") for _ in range(2)]
        instances = " ".join(f"server {instance.address};" for instance in self.instances)
        (folder / "nginx.conf").write_text(NGINX.format(instances=instances, address=self.address))

    def command(self) -> list[str]:
        return ["nginx", "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def start(self) -> None:
        for instance in self.instances:
            instance.launch()
        for instance in self.instances:
            instance.wait_until_healthy()
        super().start()

    def kill(self) -> None:
        super().kill()
        for instance in self.instances:
            instance.kill()

    def memory_mb(self) -> float:
        return sum(instance.memory_mb() for instance in self.instances)

    def cpu_seconds(self) -> float:
        return sum(instance.cpu_seconds() for instance in self.instances)


@contextmanager
def running(server: Server) -> Iterator[Server]:
    try:
        server.start()
        yield server
    finally:
        server.kill()
