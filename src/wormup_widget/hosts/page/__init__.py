"""A notebook as one web page: the export that writes it, and the Python that runs in it."""
