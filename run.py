"""Set Trickbook up in .venv, then run it.

python run.py                 opens the dashboard
python run.py test            runs all the tests
python run.py test --quick    leaves out the slow ones
python run.py COMMAND         runs any other trickbook command
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: "list[str]") -> None:
    """Install what is missing. A stamp for each extra says which pyproject.toml it was installed from."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ["trickbook", *extras]]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing Trickbook in .venv. This happens once.", file=sys.stderr)
    if not PYTHON.exists():
        step([sys.executable, "-m", "venv", VENV])
    target = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    if shutil.which("uv"):
        step(["uv", "pip", "install", "--quiet", "--python", PYTHON, "--editable", target])
    else:
        if subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
            step([PYTHON, "-m", "ensurepip"])
        step([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target])
    step([PYTHON, "-m", "compileall", "-q", "api", "engine", "pipelines", "dashboard"])
    for stamp in stamps:
        stamp.write_text(wanted)


def step(command: "list[str | Path]") -> None:
    if subprocess.run(command, stdout=sys.stderr, cwd=ROOT).returncode:
        if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
            sys.exit(
                "Trickbook's compiler, numba, has no build for Intel Macs. On Apple silicon, use an arm64 Python."
            )
        sys.exit("Setting up failed: see the message above. Delete .venv to start afresh.")


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Trickbook needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install(["test", "cluster"])
        os.chdir(ROOT)
        workers = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"]
        chosen = ["-m=not slow" if each == "--quick" else each for each in arguments[1:]]
        command = [str(PYTHON), "-m", "pytest", *workers, *chosen]
    else:
        install([])
        command = [str(PYTHON), "-m", "trickbook", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
