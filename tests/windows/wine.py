"""sgs.exe under Wine, as on a Chinese Windows. `scripts/test-windows` sets up what is named here."""

import http.client
import json
import os
import re
import shutil
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

DRIVE = Path(os.environ["WINEPREFIX"]) / "drive_c"
LINUX = os.environ["SGS_LINUX"]
SGS = r"C:\三国 杀\sgs.exe"
PACK = "我的 扩展包"
SOURCE = f"{PACK}/武将.sgs"
DEEP = "/".join(["deep" * 35] * 2 + ["很深的 文件夹"])
# In seconds. Only a hang takes this long.
PATIENCE = 300


def on_windows(path: Path) -> str:
    return "C:\\" + "\\".join(path.relative_to(DRIVE).parts)


def wait_for(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(is_so)
        time.sleep(0.1)


def fetch(link: str, method: str = "GET", route: str = "", body: str = "") -> tuple[int, str]:
    parts = urlsplit(link)
    headers = {"Authorization": "Bearer " + parts.fragment.removeprefix("token="), "Content-Type": "application/json"}
    connection = http.client.HTTPConnection(parts.netloc, timeout=PATIENCE)
    connection.request(method, parts.path + route, body.encode(), headers)
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


class Running:
    """A program that goes on beside the test, which ends it."""

    def __init__(self, case: "Case", words: list[str]) -> None:
        pipe = subprocess.PIPE
        limited = ["timeout", "--foreground", "-s", "KILL", str(PATIENCE), "wine", *words]
        self.process = subprocess.Popen(limited, cwd=case.folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)
        assert self.process.stdin and self.process.stdout
        self.input: IO[bytes] = self.process.stdin
        self.output: IO[bytes] = self.process.stdout
        case.addCleanup(self.stop)

    def send(self, text: str) -> None:
        self.input.write(text.encode())
        self.input.flush()

    def until(self, start: str) -> str:
        """What it prints, up to the end of the first line that starts so."""
        printed = ""
        for line in self.output:
            printed += line.decode()
            if line.startswith(start.encode()):
                return printed
        raise AssertionError(f"it ended without printing {start}:\n{printed}")

    def ask(self, **request: object) -> Any:  # noqa: ANN401
        self.send(json.dumps(request, ensure_ascii=False) + "\r\n")
        return json.loads(self.until("{"))

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()
        self.input.close()
        self.output.close()


class Case(unittest.TestCase):
    """Each test has a folder of its own, with the pack that `sgs new` starts."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = DRIVE / "我的 文档" / f"[三国] {self._testMethodName[5:25]}"
        self.folder.mkdir(parents=True)
        self.addCleanup(shutil.rmtree, self.folder)
        self.linux("new", PACK)

    def sgs(self, *words: str, status: int = 0, typed: bytes = b"", inside: str = "") -> str:
        """Standard output, and then standard error."""
        printed = self._run(["wine", SGS, *words], status, typed, inside)
        self.assertNotIn("\\\\?\\", printed)
        return printed

    def deep(self, *words: str, status: int = 0, typed: bytes = b"") -> str:
        """Wine takes a long path that Windows would refuse, so its log is read for any that lacks the prefix."""
        printed = self._run(["env", "WINEDEBUG=-all,+file", "wine", SGS, *words], status, typed, "")
        # The log cuts short the paths that have both long parts of DEEP, and those are the ones past the limit.
        calls = r":file:(?:CreateFileW|DeleteFileW|MoveFileWithProgressW|SetFileAttributesW) "
        paths = re.findall(calls + r'.*?L"([^"]*)"\.\.\.', printed)
        self.assertEqual({path[:7] for path in paths}, {r"\\\\?\\"}, words)
        return printed

    def linux(self, *words: str, status: int = 0) -> str:
        return self._run([LINUX, *words], status, b"", "")

    def json(self, *words: str, status: int = 0) -> Any:  # noqa: ANN401
        return json.loads(self.sgs(*words, "--format", "json", status=status))

    def refusal(self, *words: str) -> str:
        (diagnostic,) = self.json(*words, status=2)["diagnostics"]
        return "{code} {message} {help}".format(**diagnostic)

    def start(self, *words: str) -> Running:
        return Running(self, [SGS, *words])

    def hold(self, path: str, sharing: str) -> Callable[[], None]:
        """Gives what lets it go."""
        holder = Running(self, [r"C:\hold.exe", path, sharing])
        holder.until("held")
        return holder.input.close

    def read(self, path: str) -> bytes:
        return (self.folder / path).read_bytes()

    def write(self, path: str, content: str | bytes) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def everything(self, inside: str = "") -> dict[str, bytes | None]:
        root = self.folder / inside
        return {str(path.relative_to(root)): path.read_bytes() if path.is_file() else None for path in root.rglob("*")}

    def _run(self, command: list[str], status: int, typed: bytes, inside: str) -> str:
        done = subprocess.run(command, cwd=self.folder / inside, input=typed, capture_output=True, timeout=PATIENCE)
        printed = (done.stdout + done.stderr).decode()
        self.assertEqual(done.returncode, status, f"{command}\n{printed}")
        return printed
