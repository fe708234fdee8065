"""What an army is: its cards, models, weapons and templates."""
