"""What users read: rows, explanations, run folders, terminal summaries, plots and the report page."""
