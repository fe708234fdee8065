"""The dashboard's questions. Each reads the session, and answers with an outcome."""
