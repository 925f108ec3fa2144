"""From a notebook to one HTML file. Start reading at `page.py`."""
