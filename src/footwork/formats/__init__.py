"""Files in and out, and fights in words."""
