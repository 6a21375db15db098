"""Exports, figures and the HTML report."""
