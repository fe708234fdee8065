"""What every page is made of. None of it imports Textual."""
