"""The Jupyter host: anywidget and traitlets, with threads, files and a worker process."""
