"""The web process: Granian, and the ASGI applications that config/asgi.py joins. No thread ever waits for a client."""
