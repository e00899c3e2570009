"""Real nginx on loopback, with the very configuration that docs/hosting.md gives."""

import re
import shlex
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.servers import eventually

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
CONFIGURATION, COMMAND = re.search(r"```nginx\n(.*?)```\s+```sh\n(.*?)```", MANUAL, re.S).groups()

# What a system's own nginx.conf would give, but in the foreground and all in one folder.
FRAME = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    include parlour.conf;
}
"""


def documented_flags(host, port):
    """The flags that the manual gives `parlour serve` behind this nginx."""
    return shlex.split(COMMAND.replace("club.example", f"{host}:{port}"))[2:]


@contextmanager
def nginx(host, port, upstream_port):
    """Gives the path of its self-signed certificate."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (program and shutil.which("openssl")):
        pytest.skip("This needs both nginx and openssl to be installed.")
    with tempfile.TemporaryDirectory(prefix="parlour-nginx-") as folder:
        configuration = CONFIGURATION
        for documented, ours in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:1785": f"127.0.0.1:{upstream_port}",
            "/etc/ssl/club.example": folder,
            "club.example": host,
        }.items():
            assert documented in configuration
            configuration = configuration.replace(documented, ours)
        Path(folder, "parlour.conf").write_text(configuration)
        Path(folder, "nginx.conf").write_text(FRAME)
        certify(host, folder)
        with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                eventually(lambda: proxy.poll() is not None or _is_listening(port))
                assert proxy.poll() is None, "nginx refused its configuration"
                yield Path(folder, "fullchain.pem")
            finally:
                proxy.terminate()


def certify(host, folder):
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    command += f" -subj /CN={host} -addext subjectAltName=DNS:{host},IP:127.0.0.1"
    command += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
