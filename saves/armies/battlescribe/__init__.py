"""Rosters and catalogues from BattleScribe and New Recruit."""
