"""A reader for each file format. Each turns a `Source` into `Record`s.

They use the standard library's parsers rather than pandas, which loads a JSON or XML file whole, and fails on
published corpora with raw quotes or a bare `&`.
"""
