"""All that is known of a card and its models, as lines that any screen can show."""
