"""What the members' account may do with a path, and which paths sshd trusts with its keys."""

import grp
import os
import pwd
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from saves.club.findings import Finding, sudo

Account = pwd.struct_passwd


def groups_of(user: Account) -> list[int]:
    return os.getgrouplist(user.pw_name, user.pw_gid)


def can_act_as(user: Account) -> bool:
    return os.geteuid() in (0, user.pw_uid)


@contextmanager
def acting_as(user: Account) -> Iterator[None]:
    if os.geteuid() == user.pw_uid:
        yield
        return
    group, groups = os.getegid(), os.getgroups()
    try:
        os.setgroups(groups_of(user))
        os.setegid(user.pw_gid)
        os.seteuid(user.pw_uid)
        yield
    finally:
        os.seteuid(0)
        os.setegid(group)
        os.setgroups(groups)


def allows(user: Account, path: Path, wanted: int) -> bool:
    """Where it can, this asks the kernel, which also knows of access lists."""
    if can_act_as(user):
        with acting_as(user):
            return os.access(path, wanted, effective_ids=True)
    status = path.stat()
    shift = 6 if status.st_uid == user.pw_uid else 3 if status.st_gid in groups_of(user) else 0
    return user.pw_uid == 0 or status.st_mode >> shift & wanted == wanted


def closed_folder(user: Account, path: Path) -> Path | None:
    """The first folder on the way to a path that the account cannot enter."""
    way = [*reversed(path.parents), *reversed(Path(os.path.realpath(path)).parents)]
    closed = (each for each in way if os.path.isdir(each) and not allows(user, each, os.X_OK))
    return next(closed, None)


def distrusted(user: Account, path: Path, even_shared: bool = True) -> Iterator[Finding]:
    """StrictModes: up to the account's home or the root, nobody else may own or write to a part."""
    path, home = Path(os.path.realpath(path)), Path(os.path.realpath(user.pw_dir))
    for part in (path, *path.parents):
        if os.path.exists(part):
            yield from foreign(user, part)
            if even_shared or not _is_shared(part):
                yield from _writable(user, part)
        if part == home:
            return


def foreign(user: Account, path: Path) -> Iterator[Finding]:
    if (uid := path.stat().st_uid) in (0, user.pw_uid):
        return
    owner = next((each for each in pwd.getpwall() if each.pw_uid == uid), None)
    is_home = owner is not None and Path(owner.pw_dir).is_relative_to(path)
    yield Finding(
        "Fault",
        f"{path} belongs to {owner.pw_name if owner else f'user {uid}'}, "
        "so sshd's StrictModes lets nobody in",
        "keep the club under /srv" if is_home else sudo("chown", "root", path),
    )


def _writable(user: Account, path: Path) -> Iterator[Finding]:
    status = path.stat()
    if status.st_mode & stat.S_IWOTH:
        who = "anyone"
    elif status.st_mode & stat.S_IWGRP and not _is_own_group(user, status):
        who = "its group"
    else:
        return
    yield Finding(
        "Fault",
        f"{who} can write to {path}, so sshd's StrictModes lets nobody in",
        "keep the club under /srv" if _is_shared(path) else sudo("chmod", "go-w", path),
    )


def _is_shared(path: Path) -> bool:
    """A sticky folder, such as /tmp, is shared on purpose."""
    return bool(path.stat().st_mode & stat.S_ISVTX)


def _is_own_group(user: Account, status: os.stat_result) -> bool:
    """Debian's sshd lets a group write, if the account is the only one in it."""
    if not os.path.exists("/etc/debian_version"):
        return False
    try:
        listed, owner = grp.getgrgid(status.st_gid).gr_mem, pwd.getpwuid(status.st_uid).pw_name
    except KeyError:
        return False
    born = {each.pw_uid for each in pwd.getpwall() if each.pw_gid == status.st_gid}
    return bool(born or listed) and born <= {user.pw_uid} and listed in ([], [owner])
