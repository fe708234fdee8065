"""Buildings and fortifications: putting them up, going in, and bringing them down."""
