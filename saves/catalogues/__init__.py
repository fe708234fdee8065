"""Installing BattleScribe catalogues, on this machine or for a club."""
