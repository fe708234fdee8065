"""The command line and the Textual app. It decides no rule."""
