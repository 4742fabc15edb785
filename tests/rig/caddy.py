"""A real Caddy with the project's Caddyfile. Its certificates are its own, and no other program trusts them."""

import ssl
import subprocess
from pathlib import Path

import httpx

from tests.rig.services import find_program, free_port
from tests.rig.waiting import PATIENCE_S, until

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"


class Caddy:
    def __init__(self, folder, url, server):
        program = find_program(["caddy"], "`apt install caddy` or `brew install caddy`")
        self.url, self.plain_port, self._log = url, free_port(), folder / "caddy.log"
        self._root = folder / "caddy/pki/authorities/local/root.crt"
        options = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1", f"http_port {self.plain_port}"]
        # Caddy 2.6 would listen for plain HTTP on every address, whatever default_bind says.
        options.append("auto_https disable_redirects")
        environment = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)) | {
            "HNEFATAFL_URL": url,
            "HNEFATAFL_SERVERS": f"127.0.0.1:{server.port}",
            "CADDY_OPTIONS": "\n".join(options),
        }
        with self._log.open("w") as log:
            command = [program, "run", "--adapter", "caddyfile", "--config", CADDYFILE]
            self.process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)

    def __enter__(self):
        try:
            until(self._answers)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            with self.browser() as browser:
                return browser.get("/healthz").is_success
        except (OSError, httpx.TransportError):
            return False

    @property
    def log(self):
        return self._log.read_text()

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self._root)

    def browser(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=PATIENCE_S, trust_env=False)
