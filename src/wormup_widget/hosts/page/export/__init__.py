"""From a notebook to one HTML file. Start reading at `page.py`.

The notebook runs once, at export. The page gets a snapshot of each board and lesson that it showed,
and never runs a cell. Everything is inline, because a page from `file://` can load no other file.
Bokeh's Python stays behind: the page pours data into figures that are made here.
"""
