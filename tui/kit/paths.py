"""Completing a path that is being typed."""

import os


def completed(text: str, suffixes: tuple[str, ...] = ("",)) -> str:
    """As far as all the folders, and the files with those suffixes, that begin so agree."""
    import glob

    paths = glob.glob(glob.escape(os.path.expanduser(text)) + "*")
    fitting = [
        path + os.sep if os.path.isdir(path) else path
        for path in paths
        if os.path.isdir(path) or path.casefold().endswith(suffixes)
    ]
    return os.path.commonprefix(fitting) or text  # noqa: RUF071 (it does go by characters)
