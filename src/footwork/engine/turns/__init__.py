"""The turn systems. Each prices a declared turn and writes what it bought into a stance."""
