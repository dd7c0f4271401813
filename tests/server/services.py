"""PostgreSQL and Redis of the tests' own, on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.servers import free_port
from tests.server.calls import until

PASSWORD = "database-password"


@contextmanager
def postgres():
    # Debian keeps the programs off the path, and they refuse to run as root.
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs = Path(initdb).resolve().parent
    user, port = "nobody" if os.getuid() == 0 else None, str(free_port())
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        create = [programs / "initdb", "-D", folder, "-U", "judge", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, **options)
        start = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder, "-F"]
        with _running(start, **options):
            ask = [
                programs / "pg_isready",
                "-q",
                "-h",
                "127.0.0.1",
                "-p",
                port,
                "-U",
                "judge",
                "-d",
                "postgres",
            ]
            until(lambda: subprocess.run(ask).returncode == 0)
            yield f"postgresql://judge:{PASSWORD}@127.0.0.1:{port}/postgres"


@contextmanager
def redis():
    port = free_port()

    def answers():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    start = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with TemporaryDirectory() as folder, _running(start, cwd=folder, stdout=subprocess.DEVNULL):
        until(answers)
        yield f"redis://127.0.0.1:{port}"


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.send_signal(signal.SIGINT)
