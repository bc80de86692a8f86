"""The rules. No files, no wording of logs, no dice of its own."""
