"""The table in a browser: pages drawn on the server, and kept up to date over a WebSocket."""
