"""The hall's screen: every table in play, and the league between games."""
