"""Files as text in and text out."""
