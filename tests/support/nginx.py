"""nginx with the example config, on loopback ports and a throw-away certificate."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.served import PATIENCE_SECONDS, free_port, wait_until

EXAMPLE = Path(__file__).parents[2] / "examples/deployment/nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin:/usr/local/sbin")
OPENSSL = shutil.which("openssl")


@dataclass
class Proxy:
    url: str
    plain_url: str
    trust: ssl.SSLContext
    folder: Path

    def routes(self):
        """For each request so far, the ports of the servers that it was offered to, in turn."""
        lines = (self.folder / "access.log").read_text().split("\n")[:-1]
        return [
            [int(port) for port in re.findall(r":(\d+)", line.split('"')[-2])] for line in lines
        ]

    @property
    def errors(self):
        return (self.folder / "error.log").read_text()


@contextmanager
def proxy_for(ports, folder):
    port, plain_port = free_port(), free_port()
    certificate, key = _certificate(folder)
    blanks = {
        **{f"10.0.0.1{n}:8000": f"127.0.0.1:{each}" for n, each in enumerate(ports, 1)},
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/puzzlery/fullchain.pem": certificate,
        "/etc/ssl/puzzlery/privkey.pem": key,
        "/var/log/nginx/puzzlery.log": folder / "access.log",
    }
    site = EXAMPLE.read_text()
    for blank, value in blanks.items():
        assert blank in site
        site = site.replace(blank, str(value))
    with _running(site, port, folder):
        trust = ssl.create_default_context(cafile=certificate)
        yield Proxy(f"https://127.0.0.1:{port}", f"http://127.0.0.1:{plain_port}", trust, folder)


def paper_for(site_port, port, folder):
    """Another site, which has Puzzlery under /puzzles and nothing else."""
    puzzles = EXAMPLE.with_name("nginx-path.conf").read_text().replace(":8000", f":{site_port}")
    own = f"listen 127.0.0.1:{port}; location / {{ return 404; }}"
    return _running(f"server {{ {own}\n{puzzles} }}", port, folder)


@contextmanager
def _running(site, port, folder):
    (folder / "nginx.conf").write_text(_main_config(site, folder))
    with (folder / "error.log").open("a") as log:
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def listens():
        assert process.poll() is None, (folder / "error.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens)
        yield
    finally:
        process.terminate()
        process.wait(PATIENCE_SECONDS)


def _main_config(site, folder):
    """In place of the system's /etc/nginx/nginx.conf."""
    # Root's workers would be `nobody`, who cannot reach the test's folder.
    user = "user root;" if os.geteuid() == 0 else ""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "\n".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    return f"""
        {user}
        daemon off;
        worker_processes 2;
        pid {folder / "nginx.pid"};
        error_log stderr;
        events {{}}
        http {{
            access_log off;
            {temporary}
            {site}
        }}
    """


def _certificate(folder):
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    command = [OPENSSL, *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
