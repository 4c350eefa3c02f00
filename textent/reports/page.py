"""report.html: one self-contained page for a run."""

from html import escape

from textent.reports.run import RunReport


def report_page(run: RunReport) -> str:
    return f"<!doctype html><title>{escape(run.name)}</title>"
