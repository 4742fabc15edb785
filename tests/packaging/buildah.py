"""Builds and runs images with Buildah, which needs no daemon. Containers share this machine's network."""

import ssl
import subprocess
from contextlib import suppress

import psutil

from tests.rig.services import find_program

# Like python:3.13-slim: Debian 13, with `python` and `pip` in /usr/local, and no compiler, fonts or list of file types.
_STAND_IN = """
FROM scratch
ADD debian.tar /
RUN python3.13 -m venv /usr/local && rm /etc/mime.types
COPY trusted.crt /etc/ssl/certs/ca-certificates.crt
ENV PATH=/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin
"""
_STAND_IN_PACKAGES = "ca-certificates,netbase,python3.13-venv,tzdata"


class Buildah:
    """It keeps everything in `folder`, apart from the machine's own images."""

    def __init__(self, folder):
        self.folder = folder
        storage = ["--storage-driver", "vfs", "--root", folder / "images", "--runroot", folder / "state"]
        self.command = [find_program(["buildah"], "`apt install buildah`"), *storage]

    def build(self, context, name, *options):
        command = [*self.command, "build", "--isolation", "chroot", "--format", "docker", "--tag", name]
        subprocess.run([*command, *options, context], check=True)
        return f"localhost/{name}"

    def build_stand_in(self):
        mmdebstrap, context = find_program(["mmdebstrap"], "`apt install mmdebstrap`"), self.folder / "stand-in"
        context.mkdir()
        options = ["--variant=minbase", f"--include={_STAND_IN_PACKAGES}"]
        subprocess.run([mmdebstrap, *options, "trixie", context / "debian.tar"], check=True)
        # So that pip trusts whichever package index this machine does.
        trusted = ssl.create_default_context().get_ca_certs(binary_form=True)
        (context / "trusted.crt").write_text("".join(map(ssl.DER_cert_to_PEM_cert, trusted)))
        (context / "Dockerfile").write_text(_STAND_IN)
        return self.build(context, "stand-in")


class Container:
    """Its commands run as the image's user, and share the image's volume."""

    def __init__(self, buildah, image, environment):
        name = subprocess.check_output([*buildah.command, "from", "--pull-never", image], text=True).strip()
        variables = [f"--env={variable}={value}" for variable, value in environment.items()]
        self._run = [*buildah.command, "run", "--isolation", "chroot", *variables, name, "--"]
        self._log = buildah.folder / f"{name}.log"
        self._process = None

    @property
    def log(self):
        return self._log.read_text()

    @property
    def is_running(self):
        return self._process is not None and self._process.poll() is None

    def run(self, *command):
        return subprocess.run([*self._run, *command], stdin=subprocess.DEVNULL, capture_output=True, timeout=120)

    def start(self, command):
        with self._log.open("a") as log:
            self._process = subprocess.Popen([*self._run, *command], stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def stop(self, grace_s):
        """As Docker does: SIGTERM to the command, and SIGKILL after the grace. Gives the exit status."""
        if not self.is_running:
            return None
        family = psutil.Process(self._process.pid).children(recursive=True)
        try:
            next(process for process in family if process.name() == "hnefatafl").terminate()
            return self._process.wait(grace_s)
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
