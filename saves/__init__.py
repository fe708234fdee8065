"""Everything on disk: journals, army files, reports and the club folder."""
