"""A real nginx on loopback, with the set-up that the manual gives."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from support.browser import free_port
from support.outside import ROOT, missing

NAME = "cards.example.org"
_AROUND = """daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
    %s
}"""


@contextmanager
def proxying(folder, port, upstream):
    """Only the ports and the certificate's folder differ from the manual. The logs are left in `folder`."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or missing("no nginx")
    [text] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL)
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8501;": f"127.0.0.1:{upstream};",
        f"/etc/letsencrypt/live/{NAME}": str(folder),
    }.items():
        assert theirs in text
        text = text.replace(theirs, ours)
    assert text.count("listen ") == text.count("listen 127.0.0.1:")
    (folder / "nginx.conf").write_text(_AROUND % text)
    certificate = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    certificate += f" -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
