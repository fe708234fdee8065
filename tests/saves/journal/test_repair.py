from tests.support import play, run


def test_the_copy_goes_to_the_named_file_and_ends_its_last_line(save, tmp_path):
    play(save, "next")
    whole = save.read_bytes()
    save.write_bytes(whole[:-1])
    result = run("repair", save, tmp_path / "mended")
    assert "Nothing is lost" in result.stdout
    assert (tmp_path / "mended").read_bytes() == whole


def test_the_fault_is_named(save):
    save.write_bytes(save.read_bytes() + b'{"number":"one"}\n')
    assert f"{save}: line 2 is damaged (Expected `int`" in run("repair", save).stdout


def test_a_missing_save(tmp_path):
    assert "nowhere: No such file" in run("repair", tmp_path / "nowhere").stderr
