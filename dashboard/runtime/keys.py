"""The owner's key to one database, and what is derived from it: cookies, and the codes of score pads."""

import hashlib
import hmac
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from trickbook.engine.language import whole_number
from trickbook.pipelines.files import replacing

PAD_HOURS = 24  # for which a score pad's code works
_LENGTH = 32  # in hexadecimal digits


@dataclass(frozen=True)
class AccessKey:
    path: Path

    @staticmethod
    def of(database: Path) -> "AccessKey":
        """Not beside the database, whose folder may be shared, copied or read-only."""
        name = hashlib.sha256(bytes(database)).hexdigest()[:16]
        return AccessKey(platformdirs.user_data_path("trickbook") / "keys" / name)

    def read(self) -> str:
        """Read from disk each time, so that renewing also reaches a server that is running."""
        with suppress(FileNotFoundError):
            if len(key := self.path.read_text("ascii", "ignore").strip()) >= _LENGTH:
                return key
        return self.renew()

    def renew(self) -> str:
        key = secrets.token_hex(_LENGTH // 2)
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(self.path) as draft:
            draft.touch(mode=0o600)
            draft.write_text(key, "ascii")
        return key

    def sign(self, purpose: str) -> str:
        """A value that only the key's holder can work out, and that does not give the key away."""
        return hmac.new(self.read().encode(), purpose.encode(), "sha256").hexdigest()[:_LENGTH]

    def pad_code(self, pad: int) -> str:
        """It changes on the hour, so that the QR code does not change at every rerun."""
        return self._pad_code(pad, _this_hour() + PAD_HOURS)

    def opens_pad(self, pad: int, code: str) -> bool:
        last_hour = whole_number(code.partition("-")[0]) or 0
        return last_hour >= _this_hour() and is_same(code, self._pad_code(pad, last_hour))

    def _pad_code(self, pad: int, last_hour: int) -> str:
        return f"{last_hour}-{self.sign(f'pad {pad} until {last_hour}')}"


def is_same(given: str, secret: str) -> bool:
    """A constant-time comparison."""
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _this_hour() -> int:
    return int(time.time() // 3600)
