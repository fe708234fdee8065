"""Members' public keys: the forms that they come in, and whether sshd will take them.

`ssh-keygen` reads keys with sshd's own code, so it has the last word. It never says why it turns
one down, and it reads two kinds that sshd refuses, so each key is first taken apart here.
"""

import base64
import re
import shutil
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import Refused
from core.text import quoted

SHORTEST_RSA = 1024
LONGEST_TEXT = 100_000
NO_KEYGEN = "ssh-keygen is not installed, so keys were checked only for their type and length"

_NEW_KEY = "ask for a new key, made with 'ssh-keygen -t ed25519'"
_COPY_AGAIN = "copy it again, whole and on one line, or use the .pub file itself"
# After its type, a key holds so many fields.
_FIELDS = {
    "ssh-ed25519": 1,
    "ssh-rsa": 2,
    "ecdsa-sha2-nistp256": 2,
    "ecdsa-sha2-nistp384": 2,
    "ecdsa-sha2-nistp521": 2,
    "sk-ssh-ed25519@openssh.com": 2,
    "sk-ecdsa-sha2-nistp256@openssh.com": 3,
}
_OTHER_NAMES = {"rsa-sha2-256": "ssh-rsa", "rsa-sha2-512": "ssh-rsa"}
_TYPE = r"(?:ssh|ecdsa|sk|rsa)-[a-z0-9@.-]+"
_ENCODED = re.compile(r"AAAA[A-Za-z0-9+/]{8}|[A-Za-z0-9+/]{60}")
# The third is how OpenSSH's private keys begin, once encoded.
_PRIVATE = re.compile(
    r"^[^\w\n#]*(BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File|b3BlbnNzaC1rZXk)", re.M
)
_EXPORTS = {"SSH2 PUBLIC KEY": "RFC4716", "PUBLIC KEY": "PKCS8", "RSA PUBLIC KEY": "PEM"}


class Key(NamedTuple):
    type: str
    encoded: str
    rsa_bits: int = 0

    @property
    def line(self) -> str:
        return f"{self.type} {self.encoded}"


class Reading(NamedTuple):
    keys: list[Key]
    warnings: list[str]


def has_keygen() -> bool:
    return shutil.which("ssh-keygen") is not None


def keygen(*arguments: str, text: str = "") -> str | None:
    """What ssh-keygen prints, or None if it refuses."""
    try:
        done = subprocess.run(
            ["ssh-keygen", *arguments], input=text.encode(), capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refused(f"ssh-keygen would not run: {error}") from None
    return None if done.returncode else done.stdout.decode(errors="replace")


def read_keys(text: str) -> Reading:
    """All the keys in a file. One that sshd would not take refuses the whole file."""
    if len(text) > LONGEST_TEXT:
        raise Refused("that is far too long for a public key: use the .pub file")
    if private := _PRIVATE.search(text):
        cure = "use the .pub file, which 'ssh-keygen -y -f FILE' prints again"
        if private[1].startswith("PuTTY"):
            cure = "use 'Save public key' in PuTTYgen, or what 'puttygen FILE -L' prints"
        raise Refused(f"that is a private key, which must stay secret: {cure}")
    found = Reading([], [] if has_keygen() else [f"{NO_KEYGEN}: install openssh-client."])
    # Files that were joined each bring their own byte order mark.
    rows = re.split(r"\r\n?|\n", text.replace("\ufeff", ""))
    lines = enumerate((" ".join(row.split()) for row in rows), 1)
    skipped = []
    for number, line in lines:
        try:
            if begun := re.match(r"[^\w#]+BEGIN ([A-Z0-9 ]+KEY|CERTIFICATE)", line):
                found.keys.append(_exported(begun[1], _block(lines)))
            elif line.startswith("#") or not line:
                continue
            elif re.match(rf"(?!ssh-keygen){_TYPE}(\s|$)", line) or _ENCODED.search(line):
                found.keys.append(read_key(line))
            else:
                skipped.append(number)
        except Refused as refusal:
            raise Refused(f"the key on line {number} {refusal}") from None
    if not found.keys:
        what = (
            "that is only a key's fingerprint" if "SHA256:" in text else "that is not a public key"
        )
        raise Refused(f"{what}: use the .pub file, which has a line such as 'ssh-ed25519 AAAA...'")
    if skipped:
        found.warnings.append(f"Left out, as no key: line {', '.join(map(str, skipped))}.")
    return found


def read_key(line: str) -> Key:
    """One line in OpenSSH's form. A refusal goes on from the words "the key"."""
    label, encoded, *_ = (*line.split(), "", "")
    if re.fullmatch(_TYPE, label):
        return _checked(encoded, label)
    if inner := re.search(rf"(?<![\w-])({_TYPE})\s+AAAA", line):
        raise Refused(
            f"has options or other text in front, so it is not a public key alone: "
            f"delete all before '{inner[1]}'. The club sets each key's options itself"
        )
    if re.match(r"\d+ \d+ \d+", line):
        raise Refused(f"is for SSH 1, which sshd no longer speaks: {_NEW_KEY}")
    raise Refused(f"does not begin with a type such as 'ssh-ed25519': {_COPY_AGAIN}")


def _block(lines: Iterator[tuple[int, str]]) -> list[str]:
    """An export's lines up to its end, without the headers, which a backslash continues."""
    body, in_header = [], False
    for _, line in lines:
        if re.match(r"\W+END ", line):
            break
        if in_header or ":" in line:
            in_header = line.endswith("\\")
        elif line:
            body.append(line)
    return body


def _exported(title: str, body: list[str]) -> Key:
    form = _EXPORTS.get(title)
    if form is None:
        raise Refused(f"is a {title}, not a public key for SSH: {_NEW_KEY}")
    if form == "RFC4716":
        return _checked("".join("".join(body).split()))
    if not has_keygen():
        raise Refused(f"is in {form} form, which takes ssh-keygen to read: install openssh-client")
    whole = "\n".join([f"-----BEGIN {title}-----", *body, f"-----END {title}-----\n"])
    if line := keygen("-i", "-m", form, "-f", "/dev/stdin", text=whole):
        return read_key(line)
    raise Refused(f"is in {form} form, and ssh-keygen cannot read it: {_NEW_KEY}")


def _checked(encoded: str, label: str = "") -> Key:
    _check_type(label)
    first, *fields = _fields(encoded)
    kind = first.decode(errors="replace")
    if label and _OTHER_NAMES.get(label, label) != kind:
        raise Refused(
            f"is not a public key of type {quoted(label)}, but {quoted(kind)}: {_COPY_AGAIN}"
        )
    if len(fields) < _FIELDS.get(kind, 0):
        raise Refused(f"is cut short: {_COPY_AGAIN}")
    bits = int.from_bytes(fields[1]).bit_length() if kind == "ssh-rsa" else 0
    if kind == "ssh-rsa" and bits < SHORTEST_RSA:
        raise Refused(f"is RSA of {bits} bits, and sshd wants {SHORTEST_RSA} or more: {_NEW_KEY}")
    key = Key(kind, encoded, bits)
    if has_keygen():
        is_sound = bool(re.fullmatch(_TYPE, kind) and keygen("-l", "-f", "-", text=key.line))
    else:
        is_sound = len(fields) == _FIELDS.get(kind)
        is_sound = is_sound and ("ed25519" not in kind or len(fields[0]) == 32)
    if is_sound:
        return key
    if kind not in _FIELDS:
        raise Refused(f"is of type {quoted(kind)}, which is not known here: {_NEW_KEY}")
    raise Refused(f"is damaged, and sshd could not read it: {_COPY_AGAIN}")


def _check_type(kind: str) -> None:
    if "-cert-" in kind:
        raise Refused(
            "is a certificate, which sshd does not take for a key: "
            "use the .pub file that has no '-cert' in its name"
        )
    if kind == "ssh-dss":
        raise Refused(f"is DSA, which sshd no longer takes: {_NEW_KEY}")


def _fields(encoded: str) -> list[bytes]:
    """A key is a row of fields, each with its length in front (RFC 4251)."""
    if stray := re.search(r"[^A-Za-z0-9+/=]", encoded):
        raise Refused(f"is damaged, for it has {quoted(stray[0])} in it: {_COPY_AGAIN}")
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        data = b""
    fields = []
    while data and len(data) >= (end := 4 + int.from_bytes(data[:4])):
        fields.append(data[4:end])
        data = data[end:]
    if fields:  # A certificate has other things among its fields.
        _check_type(fields[0].decode(errors="replace"))
    if data or not fields:
        raise Refused(f"is cut short or mistyped: {_COPY_AGAIN}")
    return fields
