"""Turning a notebook into one web page, which needs nothing installed. Start at `page.py`."""
