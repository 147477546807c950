"""Code for a computer with files and processes. None of it is shipped to the browser."""
