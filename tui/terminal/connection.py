"""Linux's count of the bytes on the SSH connection that this process was started for.

sshd holds the socket, but any account may ask the kernel about it, as `ss` does. See sock_diag(7).
"""

import socket
import struct
import sys
from typing import NamedTuple

_SOCK_DIAG, _BY_FAMILY, _REQUEST, _ESTABLISHED, _TCP_INFO = 4, 20, 1, 1, 2
_HEADER = struct.Struct("=IHHII")
_SOCKET = struct.Struct("=xB58xI8x")  # Of inet_diag_msg: the state, and the bytes not yet taken.
_ATTRIBUTE = struct.Struct("=HH")
_COUNTS = struct.Struct("=120xQQ")  # Of tcp_info: the bytes taken, and those received.


class Traffic(NamedTuple):
    sent: int
    received: int


def traffic(connection: str) -> Traffic | None:
    """`connection` is as in SSH_CONNECTION. Gives None if it has ended, or cannot be seen."""
    if sys.platform != "linux":
        return None
    try:
        with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _SOCK_DIAG) as kernel:
            kernel.settimeout(1)
            kernel.send(_question(connection))
            return _read(kernel.recv(8192))
    except (OSError, ValueError, struct.error):
        return None


def _question(connection: str) -> bytes:
    theirs, their_port, ours, our_port = connection.split()
    family = socket.AF_INET6 if ":" in ours else socket.AF_INET
    body = struct.pack("=BBBxI", family, socket.IPPROTO_TCP, 1 << (_TCP_INFO - 1), 0xFFFFFFFF)
    body += struct.pack("!HH", int(our_port), int(their_port))
    for address in (ours, theirs):
        body += socket.inet_pton(family, address.partition("%")[0]).ljust(16, b"\0")
    # A .local name often leads to a link-local address, which comes with its interface.
    interface = theirs.partition("%")[2] or ours.partition("%")[2]
    body += struct.pack("=Iq", socket.if_nametoindex(interface) if interface else 0, -1)
    return _HEADER.pack(_HEADER.size + len(body), _BY_FAMILY, _REQUEST, 0, 0) + body


def _read(answer: bytes) -> Traffic | None:
    if _HEADER.unpack_from(answer)[1] != _BY_FAMILY:
        return None
    state, waiting = _SOCKET.unpack_from(answer, _HEADER.size)
    place = _HEADER.size + _SOCKET.size
    while state == _ESTABLISHED and place < len(answer):
        size, kind = _ATTRIBUTE.unpack_from(answer, place)
        if kind == _TCP_INFO:
            taken, received = _COUNTS.unpack_from(answer[place + _ATTRIBUTE.size : place + size])
            return Traffic(taken + waiting, received)
        place += (max(size, _ATTRIBUTE.size) + 3) // 4 * 4
    return None
