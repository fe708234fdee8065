"""A command that exits with 0 has written all of its output."""

import fcntl
import os
import resource
import subprocess

import pytest

from tests.support import PROGRAM, run


@pytest.mark.parametrize("unbuffered", ["1", ""])
@pytest.mark.parametrize(
    "words", ["report SAVE", "show SAVE", "show SAVE --json", "--help", "army --help", "--version"]
)
def test_output_that_is_one_byte_short_is_an_error(save, tmp_path, words, unbuffered):
    command = [*PROGRAM, *(save if word == "SAVE" else word for word in words.split())]
    limit = len(subprocess.check_output(command)) - 1
    with (tmp_path / "output").open("wb") as output:
        result = subprocess.run(
            command,
            stdout=output,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
    assert (result.returncode, result.stderr) == (1, b"Error: output: File too large\n")


def test_closed_output_is_an_error(save):
    result = subprocess.run(
        [*PROGRAM, "show", save], stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1)
    )
    assert (result.returncode, result.stderr) == (1, b"Error: output: Bad file descriptor\n")


def test_a_reader_that_has_left_gets_no_complaint(save):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*PROGRAM, "show", save], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


def test_a_full_pipe_that_does_not_block_is_waited_for(save):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    if hasattr(fcntl, "F_SETPIPE_SZ"):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
    with subprocess.Popen([*PROGRAM, "show", save, "--json"], stdout=writing) as process:
        os.close(writing)
        with open(reading, "rb") as pipe:
            assert pipe.read() == run("show", save, "--json").stdout_bytes
    assert process.returncode == 0
