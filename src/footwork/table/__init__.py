"""A live fight: its journal, its seats and what each may see, undo, and saving."""
