"""Build steps that run inside Pyodide, under Node. They can import nothing else of meshlife."""
