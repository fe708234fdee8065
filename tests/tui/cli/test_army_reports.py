from tests.support import run


def test_a_legal_army_says_what_was_checked_and_what_was_not():
    result = run("army", "tyranids", "--check")
    assert result.exit_code == 0
    checked, unchecked = result.stdout.split("Not checked:")
    assert "Command Points 10 of 10" in checked
    assert "the points limit: none was given" in unchecked


def test_each_broken_limit_is_printed_and_the_status_is_1(tmp_path):
    rows = ["card,points,kind,model,faction", "Goff Clan,650,company,Boyz,orks"]
    rows += ["Ghazghkull Thraka,350,special,Ghazghkull,orks"] * 2
    (sheet := tmp_path / "waaagh.csv").write_text("\n".join(rows))
    result = run("army", sheet, "--check", "--points", 1000)
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:4] == [
        "waaagh, 1350 points: 3 limits broken",
        "  1350 points is over the limit of 1000 [Core 7]",
        "  2 special cards: 1 company allows 1 [Core 7]",
        "  card 3: 2 x 'Ghazghkull Thraka': there is only one [Core 7]",
    ]
